import { jsonSize } from "../../core/index.js";
import { MIB } from "../../yaml/index.js";
import type { Entry } from "../results/index.js";

export const STORAGE_LIMIT = 1.5 * MIB;

/** No character of YAML makes more bytes of JSON than this. */
const MAX_GROWTH = 8;

/** The bytes that kubectl would send, or 0 for an object whose text is too short to come near a limit. */
export function requestSize({ document, value }: Entry, addedNamespace?: string): number {
  if (document.source.text.length * MAX_GROWTH < STORAGE_LIMIT && !document.mayHaveAliases) return 0;
  // kubectl fills in a missing namespace, and ends the body with a line break.
  return jsonSize(value) + (addedNamespace ? `"namespace":"${addedNamespace}",`.length : 0) + 1;
}
