const NON_ASCII = /[\u0080-\uffff]/;
const SURROGATE = /[\ud800-\udfff]/;
const SURROGATE_PAIR = /[\ud800-\udbff][\udc00-\udfff]/g;
const NOT_PLAIN_ASCII = /[^ !#-[\]-~]/gu;
/** The letters that stand for the characters 7 to 13. */
const CONTROL_LETTERS = "abtnvfr";

// Built on first use: Unicode classes take the engine a while to compile.
let printable: RegExp | undefined;

export function hex(value: number, width: number): string {
  return value.toString(16).padStart(width, "0");
}

function escapeCharacter(character: string): string {
  const code = character.codePointAt(0) ?? 0;
  const named = character === '"' || character === "\\" ? character : CONTROL_LETTERS[code - 7];
  if (named) return `\\${named}`;
  if (code < 0x80) return `\\x${hex(code, 2)}`;
  // The server's JSON decoder has already replaced a lone surrogate.
  if (code >= 0xd800 && code <= 0xdfff) return "\ufffd";
  printable ??= /[\p{L}\p{M}\p{N}\p{P}\p{S}]/u;
  if (printable.test(character)) return character;
  return code > 0xffff ? `\\U${hex(code, 8)}` : `\\u${hex(code, 4)}`;
}

/** A string as Go's `%q` writes it. */
export function quote(text: string): string {
  return `"${text.replace(NOT_PLAIN_ASCII, escapeCharacter)}"`;
}

export function isAscii(text: string): boolean {
  return !NON_ASCII.test(text);
}

export function codePointLength(text: string): number {
  return SURROGATE.test(text) ? text.length - (text.match(SURROGATE_PAIR)?.length ?? 0) : text.length;
}

/** What Go's `len` gives. */
export function utf8Length(text: string): number {
  return isAscii(text) ? text.length : Buffer.byteLength(text);
}

/** Surrogates stand for code points above every other UTF-16 unit. */
function utf8Rank(unit: number): number {
  return unit >= 0xd800 && unit <= 0xdfff ? unit + 0x10000 : unit;
}

/** Go's string order, which is by code point: -1, 0 or 1. */
export function compareUtf8(a: string, b: string): number {
  const shared = Math.min(a.length, b.length);
  for (let index = 0; index < shared; index++) {
    const left = a.charCodeAt(index);
    const right = b.charCodeAt(index);
    if (left !== right) return utf8Rank(left) < utf8Rank(right) ? -1 : 1;
  }
  return Math.sign(a.length - b.length);
}
