import type { Json } from "./json.js";

/** Go writes each of these as a six-byte escape. */
const ESCAPED_BY_GO = /[<>&\u2028\u2029]/g;

function stringSize(text: string): number {
  let size = Buffer.byteLength(JSON.stringify(text));
  for (let match = ESCAPED_BY_GO.exec(text); match; match = ESCAPED_BY_GO.exec(text)) size += match[0] > ">" ? 3 : 5;
  return size;
}

/** The bytes of a value as compact JSON from Go, which is what kubectl sends and what the server stores. */
export function jsonSize(value: Json): number {
  if (typeof value === "string") return stringSize(value);
  if (typeof value !== "object" || value === null) return String(value).length;
  let size = 1;
  if (Array.isArray(value)) for (const item of value) size += jsonSize(item) + 1;
  else for (const key of Object.keys(value)) size += stringSize(key) + jsonSize(value[key] as Json) + 2;
  return Math.max(size, 2);
}
