import type { Json } from "../core/index.js";
import { MAX_DEPTH, MAX_VALUES } from "./limits.js";

/** Every key ends so. Few strings hold the same, and those only cost the short cut. */
const KEY_END = /(?<![^\\]\\)"[ \t]*:/g;
const COLON_BELOW_KEY = /\n[ \t]*:/;

/**
 * Reads JSON with `JSON.parse`. Gives `undefined` wherever that might not be kubectl's reading or would pass over a
 * warning: for an error, a repeated key, a number that it may have rounded, or a document near a limit.
 */
export function quickJson(text: string): Json | undefined {
  let keys = 0;
  let values = 0;
  function isExact(value: Json, depth: number): boolean {
    values++;
    if (typeof value === "number") return Math.abs(value) <= Number.MAX_SAFE_INTEGER && !Object.is(value, -0);
    if (typeof value !== "object" || value === null) return true;
    const members = Object.values(value);
    if (!Array.isArray(value)) keys += members.length;
    return depth < MAX_DEPTH / 2 && members.every((member) => isExact(member, depth + 1));
  }
  try {
    const value: Json = JSON.parse(text);
    if (!isExact(value, 1) || keys + values > MAX_VALUES || COLON_BELOW_KEY.test(text)) return undefined;
    return keys === (text.match(KEY_END)?.length ?? 0) ? value : undefined;
  } catch {
    return undefined;
  }
}
