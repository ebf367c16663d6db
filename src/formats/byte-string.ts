import { hex, isAscii, quote } from "./go-text.js";

/** Go's parsers count and cut by the byte. A byte string holds one byte of UTF-8 in each character, as they see it. */
export type ByteString = string;

const UTF8_CHARACTER = [
  "[^\\x80-\\xff]",
  "[\\xc2-\\xdf][\\x80-\\xbf]",
  "(?:\\xe0[\\xa0-\\xbf]|\\xed[\\x80-\\x9f]|[\\xe1-\\xec\\xee\\xef][\\x80-\\xbf])[\\x80-\\xbf]",
  "(?:\\xf0[\\x90-\\xbf]|\\xf4[\\x80-\\x8f]|[\\xf1-\\xf3][\\x80-\\xbf])[\\x80-\\xbf]{2}",
].join("|");
const CHARACTER_OR_STRAY_BYTE = new RegExp(`(${UTF8_CHARACTER})|[\\x80-\\xff]`, "g");

export function toByteString(text: string): ByteString {
  return isAscii(text) ? text : Buffer.from(text).toString("latin1");
}

function mapCharacters(bytes: ByteString, valid: (text: string) => string, stray: (byte: number) => string): string {
  return bytes.replace(CHARACTER_OR_STRAY_BYTE, (match, character: string | undefined) =>
    character === undefined ? stray(match.charCodeAt(0)) : valid(Buffer.from(character, "latin1").toString()),
  );
}

/** Each byte that is not part of a character becomes U+FFFD, as in the server's JSON. */
export function fromByteString(bytes: ByteString): string {
  return isAscii(bytes) ? bytes : mapCharacters(bytes, String, () => "\ufffd");
}

/** Go's `%q`, which writes a byte that is not part of a character as `\xNN`. */
export function quoteBytes(bytes: ByteString): string {
  if (isAscii(bytes)) return quote(bytes);
  const escapeCharacter = (text: string) => quote(text).slice(1, -1);
  return `"${mapCharacters(bytes, escapeCharacter, (byte) => `\\x${hex(byte, 2)}`)}"`;
}
