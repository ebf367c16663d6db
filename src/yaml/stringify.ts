import { DEFAULT_SCHEMA, dump, Type } from "js-yaml";
import { resolvePlain } from "./scalars.js";

/** Writes a `bigint`, and makes js-yaml quote each string that kubectl would read as something else. */
const KUBECTL_SCALAR = new Type("?", {
  kind: "scalar",
  resolve: (text: string) => resolvePlain(text) !== text || text.startsWith("---"),
  predicate: (value) => typeof value === "bigint",
  represent: (value) => String(value),
});

/** One YAML document that kubectl reads back as `value`. Keys keep their order. */
export function stringifyYaml(value: unknown): string {
  const schema = DEFAULT_SCHEMA.extend({ implicit: [KUBECTL_SCALAR] });
  return dump(value, { schema, noRefs: true, lineWidth: -1, quotingType: '"' });
}
