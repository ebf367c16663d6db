import { type CrdSchema, jsonEqual } from "../../core/index.js";
import { type Callee, call, data, type Expression, type Member, object } from "./expression.js";
import { lowered } from "./lowered.js";
import { type Form, type Keyword, TAKES } from "./options.js";

/** Writes the schema of a field, or with no name that of a list's items or a map's values. */
export type Nested = (schema: CrdSchema, name?: string) => Expression;

/** Fields that an object takes from another. */
export interface Inherited {
  fields: string[];
  spread: Expression;
}

/** Helpers that need no arguments, the more specific first. */
const PRESETS: [Callee, Keyword[]][] = [
  ["conditions", TAKES.list],
  ["labelSelector", TAKES.object],
  ["embeddedMetadata", TAKES.object.filter((keyword) => keyword !== "default")],
  ["embeddedResource", TAKES.object],
  ["anyObject", TAKES.object],
  ["quantity", TAKES.union],
  ["intOrString", TAKES.union],
  ["dnsSubdomain", TAKES.string],
  ["dnsLabel", TAKES.string],
  ["duration", TAKES.string],
  ["timestamp", TAKES.string],
  ["int32", TAKES.number],
  ["int64", TAKES.number],
  ["Type.String", TAKES.string],
  ["Type.Integer", TAKES.number],
  ["Type.Number", TAKES.number],
  ["Type.Boolean", TAKES.field],
];

const presets = PRESETS.map(([callee, takes]) => {
  const given = lowered(call(callee));
  return { given, form: { callee, args: [], implies: Object.keys(given) as Keyword[], takes } };
});

export function hasFieldsOfHelper({ properties }: CrdSchema): boolean {
  return presets.some(({ given }) => given.properties && jsonEqual(given.properties, properties));
}

/** The ways in which a schema might be written, the most telling first. Not all need give it back. */
export function* formsOf(schema: CrdSchema, nested: Nested, inherited?: Inherited): Generator<Form> {
  if (schema.enum?.length && schema.enum.every((value) => ["string", "number", "boolean"].includes(typeof value))) {
    yield { callee: "enumOf", args: [data(schema.enum)], implies: ["type", "enum"], takes: TAKES.union };
  }
  yield* presets.filter(({ given, form }) => isCoveredBy(form, given, schema)).map(({ form }) => form);
  if (schema.type === "array" && schema.items) yield* listForms(schema, nested(schema.items));
  if (schema.type === "object") yield* objectForms(schema, nested, inherited);
  if (!schema.type && !schema["x-kubernetes-int-or-string"]) {
    yield { callee: "Type.Unknown", args: [], implies: ["x-kubernetes-preserve-unknown-fields"], takes: TAKES.field };
  }
}

function isCoveredBy({ implies }: Form, given: CrdSchema, schema: CrdSchema): boolean {
  const hasOtherFields = (schema.properties && !given.properties) || typeof schema.additionalProperties === "object";
  return !hasOtherFields && implies.every((keyword) => jsonEqual(given[keyword], schema[keyword]));
}

function* listForms(schema: CrdSchema, item: Expression): Generator<Form> {
  const implies: Keyword[] = ["type", "items", "x-kubernetes-list-type"];
  const listType = schema["x-kubernetes-list-type"];
  const keys = schema["x-kubernetes-list-map-keys"];
  if (listType === "map" && keys) {
    const withKeys: Keyword[] = [...implies, "x-kubernetes-list-map-keys"];
    yield { callee: "keyedList", args: [data(keys), item], implies: withKeys, takes: TAKES.list };
  }
  if (listType === "set") yield { callee: "setOf", args: [item], implies, takes: TAKES.list };
  if (listType === "atomic") yield { callee: "atomicList", args: [item], implies, takes: TAKES.list };
  yield { callee: "Type.Array", args: [item], implies: ["type", "items"], takes: TAKES.array };
}

function* objectForms(schema: CrdSchema, nested: Nested, inherited?: Inherited): Generator<Form> {
  const { properties = {}, additionalProperties: values, required = [] } = schema;
  if (typeof values === "object") {
    const args = [call("Type.String"), nested(values)];
    yield { callee: "Type.Record", args, implies: ["type", "additionalProperties"], takes: TAKES.object };
    return;
  }
  const own = Object.entries(properties).filter(([name]) => !inherited?.fields.includes(name));
  const fields = own.map(([name, field]): Member => {
    const written = nested(field, name);
    return [name, required.includes(name) ? written : call("Type.Optional", written)];
  });
  const form = {
    callee: "Type.Object" as const,
    args: [object(fields, inherited && [inherited.spread])],
    takes: TAKES.object,
  };
  yield { ...form, implies: ["type", "properties", "required"] };
  // `required` is spelt out if it has another order than the fields, or names one that is not declared.
  yield { ...form, implies: ["type", "properties"] };
}
