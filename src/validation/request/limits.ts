import { type Json, jsonSize, MAX_REQUEST_BYTES, type Warning } from "../../core/index.js";
import { Refusal } from "./refusal.js";

const ETCD_LIMIT = 1.5 * 1024 * 1024;
/** Go writes no character in more bytes than this. */
const WIDEST_ESCAPE = 6;
const WIDEST_NUMBER = 24;

export function tooLarge(detail: string): Refusal {
  return new Refusal(413, `Request entity too large: ${detail}`);
}

/** Refuses a body that the server would not read, and warns of one that etcd might not store. */
export function checkSize(size: number, warnings: Warning[]): void {
  if (size > MAX_REQUEST_BYTES) throw tooLarge(`limit is ${MAX_REQUEST_BYTES}`);
  if (size <= ETCD_LIMIT) return;
  const message = `the object is ${size} bytes of JSON, over etcd's default limit of 1.5 MiB`;
  warnings.push({ reason: "TooLargeToStore", message, path: [] });
}

/** The bytes that kubectl would send, or 0 for a body that cannot come near a limit. */
export function requestSize(body: Json, addedNamespace: string | undefined): number {
  if (sizeBound(body) < ETCD_LIMIT / 2) return 0;
  // kubectl fills in a missing namespace, and ends the body with a line break.
  return jsonSize(body) + (addedNamespace ? `"namespace":"${addedNamespace}",`.length : 0) + 1;
}

function sizeBound(value: Json | undefined): number {
  if (typeof value === "string") return (value.length + 1) * WIDEST_ESCAPE;
  if (typeof value !== "object" || value === null) return WIDEST_NUMBER;
  let size = 3;
  if (Array.isArray(value)) for (const item of value) size += sizeBound(item);
  else for (const key in value) size += sizeBound(key) + sizeBound(value[key]);
  return size;
}
