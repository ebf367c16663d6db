import type { Json } from "../../core/index.js";
import { MIB } from "../../yaml/index.js";
import type { Entry } from "../results/index.js";

export const STORAGE_LIMIT = 1.5 * MIB;

/** Go writes each of these as a six-byte escape. */
const ESCAPED_BY_GO = /[<>&\u2028\u2029]/g;
/** No character of YAML makes more bytes of JSON than this. */
const MAX_GROWTH = 8;

function stringSize(text: string): number {
  let size = Buffer.byteLength(JSON.stringify(text));
  for (let match = ESCAPED_BY_GO.exec(text); match; match = ESCAPED_BY_GO.exec(text)) size += match[0] > ">" ? 3 : 5;
  return size;
}

function jsonSize(value: Json): number {
  if (typeof value === "string") return stringSize(value);
  if (typeof value !== "object" || value === null) return String(value).length;
  let size = 1;
  if (Array.isArray(value)) for (const item of value) size += jsonSize(item) + 1;
  else for (const key of Object.keys(value)) size += stringSize(key) + jsonSize(value[key] as Json) + 2;
  return Math.max(size, 2);
}

/** The bytes that kubectl would send, or 0 for an object whose text is too short to come near a limit. */
export function requestSize({ document, value }: Entry, addedNamespace?: string): number {
  if (document.source.text.length * MAX_GROWTH < STORAGE_LIMIT && !document.mayHaveAliases) return 0;
  // kubectl fills in a missing namespace, and ends the body with a line break.
  return jsonSize(value) + (addedNamespace ? `"namespace":"${addedNamespace}",`.length : 0) + 1;
}
