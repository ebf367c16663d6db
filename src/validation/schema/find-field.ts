import { type CrdSchema, getOwn, parseFieldPath, valuesOf } from "../../core/index.js";
import type { Failure } from "../../formats/index.js";

export interface FoundField {
  names: string[];
  /** Undefined for the values of a map that has no schema for them. */
  schema: CrdSchema | undefined;
}

/** Follows a path such as `.limits['cpu']` through a schema's properties and maps. */
export function findField(text: string, root: CrdSchema, brackets: "none" | "names"): FoundField | Failure {
  const { path, error } = parseFieldPath(text, brackets);
  const names = path.map(String);
  let schema: CrdSchema | undefined = root;
  for (const name of names) {
    const outer: CrdSchema = schema ?? {};
    const isMap = outer.additionalProperties !== undefined && Object.keys(outer.properties ?? {}).length === 0;
    schema = isMap ? valuesOf(outer) : getOwn(outer.properties ?? {}, name);
    if (!isMap && !schema) return { error: "does not refer to a valid field" };
  }
  return error ? { error } : { names, schema };
}
