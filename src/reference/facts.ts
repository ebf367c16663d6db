import { type CrdSchema, stringifyJson, valuesOf } from "../core/index.js";

/** Words, of which those in `{ code }` are set as code. */
export type Phrase = (string | { code: string })[];

/** One thing that the reference says of a field, such as its default. */
export interface Fact {
  label: string;
  phrase: Phrase;
  /** Set unless it holds wherever the field exists. */
  availability?: string;
}

export const code = (text: string) => ({ code: text });

export function codeList(texts: readonly string[]): Phrase {
  return texts.flatMap((text, index) => (index > 0 ? [", ", code(text)] : [code(text)]));
}

/** Such as `list of integer (int32)`. `objectName` stands for the innermost type. */
export function typeNameOf(schema: CrdSchema, objectName?: string): string {
  const values = valuesOf(schema);
  if (schema.items) return `list of ${typeNameOf(schema.items, objectName)}`;
  if (values) return `map of ${typeNameOf(values, objectName)}`;
  if (schema["x-kubernetes-int-or-string"]) return "integer or string";
  const name =
    objectName ?? (schema["x-kubernetes-embedded-resource"] ? "Kubernetes object" : schema.type || "any value");
  return schema.format ? `${name} (${schema.format})` : name;
}

function range(min: number | undefined, max: number | undefined, unit: string): string | undefined {
  const units = (count: number) => `${count} ${count === 1 ? unit : `${unit}s`}`;
  if (max === undefined) return min ? `at least ${units(min)}` : undefined;
  if (min === max) return `exactly ${units(max)}`;
  return min ? `${min} to ${units(max)}` : `at most ${units(max)}`;
}

function limitsOf(schema: CrdSchema): string[] {
  const { minimum, maximum, multipleOf } = schema;
  return [
    minimum !== undefined && `${schema.exclusiveMinimum ? "above" : "at least"} ${minimum}`,
    maximum !== undefined && `${schema.exclusiveMaximum ? "below" : "at most"} ${maximum}`,
    multipleOf !== undefined && `a multiple of ${multipleOf}`,
    range(schema.minLength, schema.maxLength, "character"),
    range(schema.minItems, schema.maxItems, "item"),
    range(schema.minProperties, schema.maxProperties, "key"),
    schema["x-kubernetes-list-type"] === "set" && "no item twice",
  ].filter((limit) => typeof limit === "string");
}

/** What a schema says of its own value. Its fields, items and values have facts of their own. */
export function factsOf(schema: CrdSchema): Fact[] {
  const { pattern, "x-kubernetes-list-map-keys": keys, "x-kubernetes-validations": rules = [] } = schema;
  // A nullable field keeps its enum in `allOf`.
  const values = schema.enum ?? schema.allOf?.find((member) => member.enum)?.enum;
  const limits = limitsOf(schema);
  const stated: [string, Phrase | false | undefined][] = [
    ["Default", schema.default !== undefined && [code(stringifyJson(schema.default))]],
    [
      "Values",
      values && codeList(values.map((value) => (typeof value === "string" && value ? value : stringifyJson(value)))),
    ],
    ["Limits", limits.length > 0 && [limits.join(", ")]],
    ["Pattern", pattern !== undefined && [code(pattern)]],
    ["Key", keys && ["no two items have the same ", ...codeList(keys)]],
    ["Null", schema.nullable && ["allowed"]],
    ["Other fields", schema["x-kubernetes-preserve-unknown-fields"] && ["kept as they are"]],
    ...junctorsOf(schema),
    ...rules.map(({ rule = "", message, messageExpression }): [string, Phrase] => [
      /\boldSelf\b/.test(rule) ? "Rule for updates" : "Rule",
      [...(message ? [`${message} `] : messageExpression ? [code(messageExpression), " "] : []), code(rule.trim())],
    ]),
    ["Example", schema.example !== undefined && [code(stringifyJson(schema.example))]],
  ];
  return stated.flatMap(([label, phrase]) => (phrase ? { label, phrase } : []));
}

const JUNCTORS = { allOf: "All of", anyOf: "At least one of", oneOf: "Exactly one of", not: "Not" } as const;

function junctorsOf(schema: CrdSchema): [string, Phrase][] {
  const isOnly = (member: CrdSchema, keyword: keyof CrdSchema) => Object.keys(member).join() === keyword;
  return Object.entries(JUNCTORS).flatMap(([keyword, label]): [string, Phrase][] => {
    const members = [schema[keyword as keyof typeof JUNCTORS] ?? []].flat();
    // These say again what the type and the values have said.
    const telling = members.filter(
      (member) => !isOnly(member, "type") && !(keyword === "allOf" && isOnly(member, "enum")),
    );
    const texts = telling.map((member) =>
      isOnly(member, "required") ? String(member.required?.join(" and ")) : stringifyJson(member),
    );
    return texts.length > 0 ? [[label, codeList(texts)]] : [];
  });
}
