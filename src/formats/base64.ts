import { toByteString } from "./byte-string.js";
import type { Failure } from "./failure.js";

const OUTSIDE_ALPHABET = { standard: /[^A-Za-z0-9+/\r\n]/, url: /[^A-Za-z0-9_\r\n-]/ };
type Base64Alphabet = keyof typeof OUTSIDE_ALPHABET;

function skipLineBreaks(bytes: string, from: number): number {
  let position = from;
  while (bytes[position] === "\n" || bytes[position] === "\r") position++;
  return position;
}

/** The offset at which Go's decoder gives up, if it does. */
function corruptOffset(bytes: string, alphabet: Base64Alphabet): number | undefined {
  const end = bytes.search(OUTSIDE_ALPHABET[alphabet]);
  const pending = (end < 0 ? bytes : bytes.slice(0, end)).replace(/[\r\n]/g, "").length % 4;
  if (end < 0) return pending === 0 ? undefined : bytes.length - pending;
  if (bytes[end] !== "=" || pending < 2) return end;
  let position = skipLineBreaks(bytes, end + 1);
  if (pending === 2) {
    if (position === bytes.length) return position;
    if (bytes[position] !== "=") return position - 1;
    position = skipLineBreaks(bytes, position + 1);
  }
  return position < bytes.length ? position : undefined;
}

/** Padded base64 as Go decodes it, line breaks ignored. A rule sees a `byte` field decoded with the `url` alphabet. */
export function decodeBase64(text: string, alphabet: Base64Alphabet = "standard"): Uint8Array | Failure {
  const offset = corruptOffset(toByteString(text), alphabet);
  if (offset !== undefined) return { error: `illegal base64 data at input byte ${offset}` };
  return new Uint8Array(Buffer.from(text, "base64"));
}

/** The check of format `byte`: the standard alphabet, padded, on one line and not empty. */
export function isBase64(text: string): boolean {
  return text.length % 4 === 0 && /^[A-Za-z0-9+/]+={0,2}$/.test(text);
}
