import type { Issue } from "./issues.js";

export interface Token {
  /** The text itself for punctuation and keywords; otherwise the grammar's name, such as `NUM_INT`. */
  readonly kind: string;
  readonly text: string;
  readonly offset: number;
}

export const END = "<EOF>";

const KEYWORDS = new Set(["in", "true", "false", "null"]);
const BLANK = /(?:[\t \r\n\f]+|\/\/[^\n]*)+/y;
const NUMBER = /\d*\.\d+(?:[eE][+-]?\d+)?|\d+[eE][+-]?\d+|(0x[\da-fA-F]+|\d+)([uU])?/y;
const WORD = /[A-Za-z_]\w*/y;
const PUNCTUATION = /[=!<>]=|&&|\|\||[<>[\]{}().,\-!?:+*/%]/y;
const STRING_OPENING = /([bB]?)([rR]?)("""|'''|"|')/y;
const ESCAPE = /\\(?:[abfnrtv"'\\?`]|[0-3][0-7]{2}|[xX][\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8})/y;
const UNFINISHED_ESCAPE = /\\(?:[0-3][0-7]?|[xX][\da-fA-F]?|u[\da-fA-F]{0,3}|U[\da-fA-F]{0,7})?/y;

function matchAt(pattern: RegExp, source: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(source);
}

/** Text that makes no token is reported and skipped, so the parser sees the rest. The last token is `END`. */
export function tokenize(source: string, issues: Issue[]): Token[] {
  const tokens: Token[] = [];
  let offset = 0;
  for (;;) {
    offset += matchAt(BLANK, source, offset)?.[0].length ?? 0;
    if (offset >= source.length) break;
    const { kind, end } = scan(source, offset);
    const text = source.slice(offset, end);
    if (kind) tokens.push({ kind, text, offset });
    else issues.push({ offset, message: `Syntax error: token recognition error at: '${text}'` });
    offset = end;
  }
  tokens.push({ kind: END, text: END, offset: source.length });
  return tokens;
}

interface Scanned {
  /** Undefined for text that makes no token. */
  kind?: string;
  end: number;
}

function scan(source: string, offset: number): Scanned {
  const opening = matchAt(STRING_OPENING, source, offset);
  const string = opening && scanString(source, opening);
  if (string?.kind) return string;
  const word = matchAt(WORD, source, offset)?.[0];
  if (word) return { kind: KEYWORDS.has(word) ? word : "IDENTIFIER", end: offset + word.length };
  if (string) return string;
  const number = matchAt(NUMBER, source, offset);
  if (number) return { kind: number[2] ? "NUM_UINT" : number[1] ? "NUM_INT" : "NUM_FLOAT", end: NUMBER.lastIndex };
  const punctuation = matchAt(PUNCTUATION, source, offset)?.[0];
  if (punctuation) return { kind: punctuation, end: offset + punctuation.length };
  // Half an operator takes the character that should have completed it along.
  return { end: pastCharacter(source, "=&|".includes(source.charAt(offset)) ? offset + 1 : offset) };
}

function scanString(source: string, opening: RegExpExecArray): Scanned {
  const [prefix, bytes, raw, quote = ""] = opening;
  const kind = bytes ? "BYTES" : "STRING";
  const start = opening.index + prefix.length;
  let at = start;
  while (at < source.length) {
    if (source.startsWith(quote, at)) return { kind, end: at + quote.length };
    const character = source[at];
    if (quote.length === 1 && (character === "\n" || character === "\r")) break;
    if (character !== "\\" || raw) at++;
    else if (matchAt(ESCAPE, source, at)) at = ESCAPE.lastIndex;
    else {
      at += matchAt(UNFINISHED_ESCAPE, source, at)?.[0].length ?? 0;
      break;
    }
  }
  // The first two of three quotes that never close are an empty string.
  return quote.length === 3 ? { kind, end: start - 1 } : { end: pastCharacter(source, at) };
}

function pastCharacter(source: string, offset: number): number {
  return Math.min(source.length, offset + ((source.codePointAt(offset) ?? 0) > 0xffff ? 2 : 1));
}
