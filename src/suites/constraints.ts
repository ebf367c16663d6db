import { type CrdSchema, formatSteps, type SchemaPlace, stringifyJson, walkSchema } from "../core/index.js";
import { COVERAGE_KEYWORDS, type CoverageKeyword } from "./coverage-keywords.js";

/** Something in a schema that can reject a value. */
export interface Constraint {
  place: SchemaPlace;
  schema: CrdSchema;
  path: string;
  keyword: CoverageKeyword;
  /** The rule's text or the keyword's value. Empty for `required`, whose path names the field. */
  detail: string;
  /** How the validator's observer tells it from others of its keyword on the same node. */
  selector?: string | number;
}

const ROOT_PATH = "<root>";
const VALUE_KEYWORDS = COVERAGE_KEYWORDS.filter((keyword) => keyword !== "rule" && keyword !== "required");
const MINIMUM_SIZES = new Set(["minLength", "minItems", "minProperties"]);

/** Lists constraints in the schema's order. Those inside junctors are left out: their failure need not reject. */
export function constraintsOf(root: CrdSchema | undefined): Constraint[] {
  return root ? walkSchema(root).flatMap((place) => [...constraintsAt(place)]) : [];
}

export function* constraintsAt(place: SchemaPlace): Generator<Constraint> {
  const { schema, steps } = place;
  const here = { place, schema, path: formatSteps(steps) || ROOT_PATH };
  for (const [index, entry] of listOf(schema["x-kubernetes-validations"]).entries()) {
    yield { ...here, keyword: "rule", detail: String(entry?.rule), selector: index };
  }
  for (const keyword of VALUE_KEYWORDS) {
    const value = schema[keyword];
    if (value === undefined || value === null || (value === 0 && MINIMUM_SIZES.has(keyword))) continue;
    yield { ...here, keyword, detail: typeof value === "string" ? value : stringifyJson(value) };
  }
  for (const name of listOf(schema.required)) {
    // A field with a default is never missing.
    if (schema.properties?.[name]?.default !== undefined) continue;
    yield { ...here, path: formatSteps([...steps, name]), keyword: "required", detail: "", selector: name };
  }
}

/** The manifest may be one that the validator goes on to refuse. */
function listOf<T>(value: T[] | undefined): T[] {
  return Array.isArray(value) ? value : [];
}
