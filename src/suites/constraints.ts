import { type CrdSchema, formatSteps, memoize, type SchemaPlace, stringifyJson, walkSchema } from "../core/index.js";
import { kubernetesTypeOf } from "../kubernetes/types/recognise.js";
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

/** Which constraints count. */
export interface ConstraintScope {
  keywords?: readonly CoverageKeyword[];
  /** Paths as coverage shows them, each with all that is below it. */
  skipPaths?: readonly string[];
  skipKubernetesTypes?: boolean;
}

/** Lists constraints in the schema's order. Those inside junctors are left out: their failure need not reject. */
export function constraintsOf(root: CrdSchema | undefined, scope: ConstraintScope = {}): Constraint[] {
  return placesOf(root, scope).flatMap(({ constraints }) => constraints);
}

/** The places of a schema that count, each with its constraints that do. */
export function placesOf(root: CrdSchema | undefined, scope: ConstraintScope) {
  const { keywords = COVERAGE_KEYWORDS, skipPaths = [], skipKubernetesTypes } = scope;
  const isSkipped = (path: string) => skipPaths.some((skipped) => isWithin(path, skipped));
  const typeOf = memoize(({ schema, steps }: SchemaPlace) =>
    skipKubernetesTypes && steps.length > 0 ? kubernetesTypeOf(schema, String(steps.at(-1))) : undefined,
  );
  const isTheirField = (place: SchemaPlace, name: unknown) => typeOf(place)?.ownFields.includes(String(name)) === false;
  const counts = (place: SchemaPlace) =>
    !isSkipped(formatSteps(place.steps)) && !(place.parent && isTheirField(place.parent, place.steps.at(-1)));
  const constraintCounts = ({ place, path, keyword, selector }: Constraint) =>
    keywords.includes(keyword) && !isSkipped(path) && !(keyword === "required" && isTheirField(place, selector));

  const places = root ? walkSchema(root, counts).filter(counts) : [];
  return places.map((place) => ({ place, constraints: [...constraintsAt(place)].filter(constraintCounts) }));
}

/** A user may write `.spec.ports.name` for `spec.ports[*].name`. */
export function isWithin(path: string, outer: string): boolean {
  const plain = (text: string) => `${text.replace(/^\.|\[\*?\]/g, "")}.`;
  return plain(path).startsWith(plain(outer));
}

function* constraintsAt(place: SchemaPlace): Generator<Constraint> {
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
