// An address is judged in two steps: each token becomes one letter, and the letters must match a pattern.
import { decodeBase64 } from "./base64.js";
import { isFailure } from "./failure.js";
import { isIp } from "./ip.js";

const TOKEN = new RegExp(
  [
    /[ \t]+/,
    /[\w!#$%&'*+/=?^`{|}~.\u0080-\uffff-]+/,
    /"(?:[\t !#-[\]-~\u0080-\uffff]|\\[\t -~\u0080-\uffff])*"/,
    /\[[!-Z^-~]*\]/,
    /[@<>:;]/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "y",
);

// The letters:   a  a word                          A  one with a dot at its edge, or two dots in a row
//                e  a word in an unknown charset    E  one with such a dot
//                q  a quoted string                 Q  an empty one
//                c  a comment                       C  one that holds a word in an unknown charset
//                i  an IP address in brackets
const FILLER = "[ cC]*";
const ADDRESS = " ?[aeq]@ ?[aei]";
const NAME = `(?:[aAqQ]${FILLER})+(?:[eE] ?)?`;
const MAILBOX = `(?:${ADDRESS}(?! ?C)| ?(?:${NAME})?<${ADDRESS}>)${FILLER}`;
/** A group counts as an address if it has exactly one member. */
const WHOLE = new RegExp(`^(?:${MAILBOX}| ?${NAME}:${MAILBOX};${FILLER})$`);

/** Whether the word is encoded as in RFC 2047, with a character set that the server does not know. */
function hasUnknownCharset(word: string): boolean {
  const [, charset = "", encoding, text = ""] = /^=\?([^?]+)\?([bq])\?([^?]*)\?=$/i.exec(word) ?? [];
  if (!encoding || /^(?:utf-8|iso-8859-1|us-ascii)$/i.test(charset)) return false;
  if (encoding.toLowerCase() === "b") return !isFailure(decodeBase64(text));
  return !/[^ -~\t\r\n]|=(?![0-9a-f]{2})/i.test(text);
}

function letterOf(token: string): string {
  if (/^[ \t]/.test(token)) return " ";
  if (/^[@<>:;]/.test(token)) return token;
  if (token.startsWith('"')) return token === '""' ? "Q" : "q";
  if (token.startsWith("[")) return isIp(token.slice(1, -1)) ? "i" : "?";
  if (token.startsWith("(")) {
    const words = token.slice(1, -1).replace(/\\(.)/gs, "$1").split(/[ \t]/);
    return words.some(hasUnknownCharset) ? "C" : "c";
  }
  const letter = hasUnknownCharset(token) ? "e" : "a";
  return /^\.|\.\.|\.$/.test(token) ? letter.toUpperCase() : letter;
}

/** Comments nest, which no pattern can follow. */
function leadingComment(text: string): string | undefined {
  let depth = 0;
  for (const { 0: mark, index } of text.matchAll(/\\.|[()]/gs)) {
    if (mark === "(") depth++;
    if (mark === ")" && --depth === 0) return text.slice(0, index + 1);
  }
  return undefined;
}

/** Whether the server takes the text for an email address: `a@b`, `Name <a@b>`, `a@b (Name)` and the like. */
export function isEmailAddress(text: string): boolean {
  let letters = "";
  for (let position = 0; position < text.length; ) {
    TOKEN.lastIndex = position;
    const token = text[position] === "(" ? leadingComment(text.slice(position)) : TOKEN.exec(text)?.[0];
    if (token === undefined) return false;
    letters += letterOf(token);
    position += token.length;
  }
  return WHOLE.test(letters);
}
