import { type CrdSchema, getOwn, isObject, memoize, valuesOf } from "../../core/index.js";
import { type Field, type FieldShape, isScalar, readField, SCALAR_TYPES, type TypeShape } from "./shape.js";
import { RELEASE, SHAPES } from "./shapes.generated.js";

export interface KubernetesType {
  /** As `crdbox/kubernetes` exports it. */
  name: string;
  /** Its place in Kubernetes' API reference. */
  url: string;
  /** Fields that the type lacks, or has without these limits: the CRD's author added them, or a later release did. */
  ownFields: string[];
}

const REFERENCE = `https://kubernetes.io/docs/reference/generated/kubernetes-api/v${RELEASE}/`;

/** What an author adds to a field, and Kubernetes' types seldom have. */
const LIMITS = [
  ...["enum", "pattern", "minLength", "maxLength", "minimum", "maximum", "multipleOf"],
  ...["minItems", "maxItems", "minProperties", "maxProperties", "x-kubernetes-validations"],
] as (keyof CrdSchema)[];

/** Older releases lack fields: that of 1.20 has about two thirds of today's, in the types that grew most. */
const MIN_SHARE_OF_TYPE = 0.6;
const MIN_SHARE_OF_SCHEMA = 0.75;
/** Anyone might write an object of `name` and `value`. An atomic one is hardly a coincidence. */
const MIN_EVIDENCE = 3;

type Fields = [name: string, schema: CrdSchema][];

const fieldsOf = (schema: CrdSchema): Fields =>
  Object.entries(isObject(schema.properties) ? schema.properties : {}).filter(([, field]) => isObject(field));

const typesWithField = memoize((name: string) =>
  Object.entries(SHAPES).filter(([, { fields }]) => getOwn(fields, name)),
);

/**
 * Which of Kubernetes' types a schema is, by its shape. Descriptions do not count, nor does what the schema says
 * beside its fields, such as its rules. `fieldName` helps to choose among types of one shape.
 */
export function kubernetesTypeOf(schema: CrdSchema, fieldName = ""): KubernetesType | undefined {
  const fields = fieldsOf(schema);
  const candidates = new Map(fields.flatMap(([name]) => typesWithField(name)));
  const matches = [...candidates].flatMap(([name, shape]) => {
    const ownFields = ownFieldsOf(schema, fields, shape);
    if (!ownFields) return [];
    const missing = Object.keys(shape.fields).length - (fields.length - ownFields.length);
    const hints = [fieldName, schema.description, ...fields.map(([, field]) => field.description)].join(" ");
    const likelihood = mentions(name, hints) + (shape.api === "v1-core" ? 0.1 : 0);
    return [{ name, api: shape.api, ownFields, distance: missing + ownFields.length, likelihood }];
  });
  const [best] = matches.sort((a, b) => a.distance - b.distance || b.likelihood - a.likelihood);
  return (
    best && { name: best.name, url: `${REFERENCE}#${best.name.toLowerCase()}-${best.api}`, ownFields: best.ownFields }
  );
}

/** A type's fields, each with the name of what it holds. A scalar has none. */
export function fieldTypesOf(name: string): [field: string, type: string][] {
  return Object.entries(getOwn(SHAPES, name)?.fields ?? {}).map(([field, shape]) => [field, readField(shape).type]);
}

/** Undefined if the schema is not of this type. */
function ownFieldsOf(schema: CrdSchema, fields: Fields, shape: TypeShape): string[] | undefined {
  const needed = Math.max(fields.length * MIN_SHARE_OF_SCHEMA, Object.keys(shape.fields).length * MIN_SHARE_OF_TYPE);
  const named = fields.filter(([name]) => Object.hasOwn(shape.fields, name));
  if (named.length < needed) return undefined;
  const shared = named.filter(([name, field]) => fits(field, shape.fields[name]));
  // Every resource has an `apiVersion`, a `kind` and `metadata`.
  if (shared.length < needed || (shape.fields.spec && !shared.some(([name]) => name === "spec"))) return undefined;

  const nested = shared.flatMap(([, field]) => fieldsOf(field.items ?? field));
  const isAtomic = shape.mapType === "atomic" && schema["x-kubernetes-map-type"] === "atomic";
  const evidence = shared.length + nested.length + (isAtomic ? 2 : 0);
  // A small type has to be whole, and to require what Kubernetes does.
  const isWhole = shared.length === Object.keys(shape.fields).length && shared.length === fields.length;
  const requiresAlike = String([schema.required ?? []].flat().sort()) === String(shape.required ?? []);
  if (evidence < (isWhole && requiresAlike ? MIN_EVIDENCE : 2 * MIN_EVIDENCE) && !isTelling(shared, isWhole))
    return undefined;
  return fields.filter((field) => !shared.includes(field)).map(([name]) => name);
}

/** `limits` and `requests` of quantities, or `maxSurge` and `maxUnavailable`, tell more than two strings do. */
function isTelling(shared: Fields, isWhole: boolean): boolean {
  const holdsQuantities = ([, field]: Fields[0]) => valuesOf(field)?.["x-kubernetes-int-or-string"];
  const isIntOrString = ([, field]: Fields[0]) => field["x-kubernetes-int-or-string"];
  return shared.length > 1 && (shared.every(holdsQuantities) || (isWhole && shared.every(isIntOrString)));
}

function fits(schema: CrdSchema, shape: FieldShape | undefined): boolean {
  if (shape === undefined) return true;
  const field = readField(shape);
  if (!field.container) return fitsValue(schema, field);
  const value = field.container === "list" ? schema.items : valuesOf(schema);
  return isObject(value) && !hasOtherLimits(schema, field.keywords) && fitsValue(value, { ...field, keywords: {} });
}

function fitsValue(schema: CrdSchema, { type, keywords }: Field): boolean {
  if (hasOtherLimits(schema, type === "Quantity" ? { pattern: true } : keywords)) return false;
  if (isScalar(type)) return schema.type === SCALAR_TYPES[type];
  const known = SHAPES[type]?.fields ?? {};
  const fields = fieldsOf(schema);
  // Fields that are unknown down here come from another release. Embedded metadata may have none at all.
  const unknown = fields.filter(([name]) => !Object.hasOwn(known, name));
  return (
    schema.type === "object" &&
    (fields.length > 0 || type === "ObjectMeta") &&
    unknown.length <= fields.length / 2 &&
    fields.every(([name, field]) => fits(field, getOwn(known, name)))
  );
}

function hasOtherLimits(schema: CrdSchema, known: object): boolean {
  return LIMITS.some((keyword) => schema[keyword] !== undefined && !(keyword in known));
}

/** The share of the words of a type's name that a text has. */
function mentions(typeName: string, text: string): number {
  const wordsOf = (phrase: string) =>
    (phrase.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? []).map((word) => word.toLowerCase());
  const [wanted, present] = [wordsOf(typeName), new Set(wordsOf(text))];
  return wanted.filter((word) => present.has(word)).length / wanted.length;
}
