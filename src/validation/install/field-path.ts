import { getOwn } from "../../core/index.js";
import type { Failure } from "../../formats/index.js";
import { hasEntries, type Schema, valuesOf } from "./decoded.js";

/** A delimiter, a quoted name, or all up to the next delimiter. */
const TOKEN = /[.[\]]|'(?:.*?(?<!\\)'|.*)|[^.[\]]+/gs;
const ESCAPES: Record<string, string> = {
  a: "\x07",
  b: "\b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
  "'": "'",
  "\\": "\\",
};

const NO_SUCH_FIELD = { error: "does not refer to a valid field" };
const UNEXPECTED_END = { error: "unexpected end of JSON path" };

export interface FoundField {
  names: string[];
  /** Undefined for the values of a map that has no schema for them. */
  schema: Schema | undefined;
}

/** Follows a path such as `.limits['cpu']` through a schema's properties and maps. */
export function findField(path: string, root: Schema, { brackets }: { brackets: boolean }): FoundField | Failure {
  const tokens: string[] = (path.match(TOKEN) ?? []).reverse();
  const found: FoundField = { names: [], schema: root };
  for (let token = tokens.pop(); token !== undefined; token = tokens.pop()) {
    if (token !== "." && token !== "[") return { error: `expected [ or . but got: ${token}` };
    if (token === "[" && !brackets) return { error: "array notation is not allowed" };
    const name = token === "." ? (tokens.pop() ?? UNEXPECTED_END) : readQuotedName(tokens);
    if (typeof name !== "string") return name;

    const { schema = {} } = found;
    const isMap = !hasEntries(schema.properties) && schema.additionalProperties !== undefined;
    found.schema = isMap ? valuesOf(schema) : getOwn(schema.properties ?? {}, name);
    if (!isMap && !found.schema) return NO_SUCH_FIELD;
    found.names.push(name);
  }
  return found;
}

function readQuotedName(tokens: string[]): string | Failure {
  const quoted = /^'(.*)'$/s.exec(tokens.pop() ?? "")?.[1];
  const escapesAreKnown = [...(quoted ?? "").matchAll(/\\(.)/g)].every(([, letter = ""]) => letter in ESCAPES);
  if (quoted === undefined || !escapesAreKnown || tokens.pop() !== "]") return { error: "expected ['name']" };
  return quoted.replace(/\\(.)/g, (_, letter: string) => ESCAPES[letter] ?? letter);
}
