import { formatPath, type Json, type Path, parseJson } from "../../core/index.js";
import { quote } from "../../formats/index.js";

export interface ParsedBody {
  value: Json;
  /** What the server counts among a body's unknown fields, such as a key that is written twice. */
  faults: string[];
}

/** A string with the colon that makes it a key, or a mark. */
const TOKEN = /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|[[\]{},]/g;
const MAX_FAULTS = 100;

/** Throws a `SyntaxError` on text that is not JSON. */
export function parseJsonBody(text: string): ParsedBody {
  const value = parseJson(text) as Json;
  const faults = new Set<string>();
  const path: Path = [];
  const keysSeen: Set<string>[] = [];
  for (const [token, string, colon] of text.matchAll(TOKEN)) {
    const step = path.at(-1);
    if (string) {
      if (!colon) continue;
      const key: string = string.includes("\\") ? JSON.parse(string) : string.slice(1, -1);
      path[path.length - 1] = key;
      if (keysSeen.at(-1)?.has(key) && faults.size < MAX_FAULTS)
        faults.add(`duplicate field ${quote(formatPath(path))}`);
      keysSeen.at(-1)?.add(key);
    } else if (token === "{") {
      path.push("");
      keysSeen.push(new Set());
    } else if (token === "[") path.push(0);
    else if (token === "}" || token === "]") {
      path.pop();
      if (token === "}") keysSeen.pop();
    } else if (typeof step === "number") path[path.length - 1] = step + 1;
  }
  return { value, faults: [...faults] };
}
