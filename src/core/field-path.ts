import type { Json, Path } from "./json.js";

/** What may stand in brackets: nothing, a quoted name as in a rule's `fieldPath`, or also an index. */
export type Brackets = "none" | "names" | "indexes";

export interface ParsedPath {
  /** The steps before the first fault. */
  path: Path;
  /** The fault, in the server's words. */
  error?: string;
}

/** A dot and a name, a quoted name in brackets, an index, or else whatever comes next. */
const STEP = /\.([^.[\]]+|.)|\['((?:\\[abfnrtv'\\]|[^'\\])*)'\]|\[(\d+)\]|([^.[\]]+|.)/gs;
const ESCAPES: Record<string, string> = { a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };

/** Reads a path such as `.spec.limits['cpu']` or `.spec.ports[0].name`. */
export function parseFieldPath(text: string, brackets: Brackets = "indexes"): ParsedPath {
  const path: Path = [];
  for (const [written, name, quoted, index] of text.matchAll(STEP)) {
    if (name !== undefined) path.push(name);
    else if (written === ".") return { path, error: "unexpected end of JSON path" };
    else if (!written.startsWith("[")) return { path, error: `expected [ or . but got: ${written}` };
    else if (brackets === "none") return { path, error: "array notation is not allowed" };
    else if (quoted !== undefined) path.push(quoted.replace(/\\(.)/g, (_, mark: string) => ESCAPES[mark] ?? mark));
    else if (index !== undefined && brackets === "indexes") path.push(Number(index));
    else return { path, error: "expected ['name']" };
  }
  return { path };
}

/** The steps of a scale path or a selectable field, which the server splits at every dot and nowhere else. */
export function dottedPath(text: string): string[] {
  return text.replace(/^\./, "").split(".");
}

export function valueAt(root: Json | undefined, path: Readonly<Path>): Json | undefined {
  let value = root;
  for (const step of path) {
    if (typeof value !== "object" || value === null || !Object.hasOwn(value, step)) return undefined;
    value = (value as Record<string | number, Json>)[step];
  }
  return value;
}
