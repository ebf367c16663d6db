import { decodeBase64 } from "./base64.js";
import { isFailure } from "./failure.js";
import { isIp } from "./ip.js";

const SPACE = /[ \t]*/y;
const ATOM = /[\w!#$%&'*+/=?^`{|}~.\u0080-\uffff-]+/y;
const QUOTED = /"(?:[\t !#-[\]-~\u0080-\uffff]|\\[\t -~\u0080-\uffff])*"/y;
const DOMAIN_LITERAL = /\[[!-Z^-~]*\]/y;
const MISPLACED_DOT = /^\.|\.\.|\.$/;

/** Whether the word is encoded as in RFC 2047, with a character set that Go does not know. */
function hasUnknownCharset(word: string): boolean {
  const [, charset = "", encoding, text = ""] = /^=\?([^?]+)\?([bq])\?([^?]*)\?=$/i.exec(word) ?? [];
  if (!encoding || /^(?:utf-8|iso-8859-1|us-ascii)$/i.test(charset)) return false;
  if (encoding.toLowerCase() === "b") return !isFailure(decodeBase64(text));
  return !/[^ -~\t\r\n]|=(?![0-9a-f]{2})/i.test(text);
}

/** Each method consumes one production of RFC 5322, as far as Go supports it, and says whether it was there. */
class AddressReader {
  private position = 0;

  constructor(private readonly text: string) {}

  readWhole(): boolean {
    return this.address(true) && this.comments() && this.position === this.text.length;
  }

  private take(syntax: RegExp): string | undefined {
    syntax.lastIndex = this.position;
    const token = syntax.exec(this.text)?.[0];
    this.position += token?.length ?? 0;
    return token;
  }

  private skip(character: string): boolean {
    const found = this.text[this.position] === character;
    if (found) this.position++;
    return found;
  }

  private address(mayBeGroup: boolean): boolean {
    this.take(SPACE);
    const start = this.position;
    if (this.localAtDomain()) return this.nameInComment();
    this.position = start;
    if (this.text[start] !== "<" && !this.phrase()) return false;
    this.take(SPACE);
    // A group counts as an address if it has exactly one member.
    if (mayBeGroup && this.skip(":")) return this.address(false) && this.comments() && this.skip(";");
    return this.skip("<") && this.localAtDomain() && this.skip(">");
  }

  private localAtDomain(): boolean {
    this.take(SPACE);
    const quoted = this.take(QUOTED);
    if (quoted === '""' || !(quoted || this.dotAtom()) || !this.skip("@")) return false;
    this.take(SPACE);
    const literal = this.take(DOMAIN_LITERAL);
    return literal ? isIp(literal.slice(1, -1)) : this.dotAtom();
  }

  private dotAtom(): boolean {
    const atom = this.take(ATOM);
    return atom !== undefined && !MISPLACED_DOT.test(atom);
  }

  private phrase(): boolean {
    for (let words = 0; ; words++) {
      if (words > 0 && !this.comments()) return false;
      const word = this.take(QUOTED) ?? this.take(ATOM);
      if (word === undefined || hasUnknownCharset(word)) return words > 0;
    }
  }

  private nameInComment(): boolean {
    this.take(SPACE);
    if (!this.skip("(")) return true;
    const comment = this.restOfComment();
    return comment !== undefined && !comment.split(/[ \t]/).some(hasUnknownCharset);
  }

  /** Skips spaces and comments; false if a comment is left open. */
  private comments(): boolean {
    for (this.take(SPACE); this.skip("("); this.take(SPACE)) {
      if (this.restOfComment() === undefined) return false;
    }
    return true;
  }

  private restOfComment(): string | undefined {
    let comment = "";
    for (let depth = 1; this.position < this.text.length; ) {
      const character = this.text[this.position++];
      if (character === "(") depth++;
      if (character === ")" && --depth === 0) return comment;
      comment += character === "\\" ? (this.text[this.position++] ?? "") : character;
    }
    return undefined;
  }
}

/** Whether Go's `mail.ParseAddress` takes the text: `a@b`, `Name <a@b>`, `a@b (Name)` and the like. */
export function isEmailAddress(text: string): boolean {
  return new AddressReader(text).readWhole();
}
