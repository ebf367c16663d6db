import fc from "fast-check";
import type { Json, JsonObject } from "../../src/core/json.js";
import type { CrdSchema } from "../../src/core/manifest.js";
import { compileRegex } from "../../src/formats/regex.js";
import { stringFormat } from "../../src/formats/string-formats.js";
import { metadata } from "./metadata.js";
import { FLOATS, INTEGERS, JUNK, KEYS, STRINGS } from "./samples.js";

const LONGEST_STRING = 600;

const mostly = <T>(usual: fc.Arbitrary<T>, rare: fc.Arbitrary<T>, weight = 30) =>
  fc.oneof({ arbitrary: usual, weight }, { arbitrary: rare, weight: 1 });

/** Values that mostly fit a schema, so that its rules get to run. `literals` come from the rules above it. */
export function valuesFor(schema: CrdSchema, outerLiterals: string[] = []): fc.Arbitrary<Json> {
  const rules = schema["x-kubernetes-validations"] ?? [];
  const literals = [...rules.flatMap(({ rule }) => rule.match(/(?<=')[\w./:-]+(?=')/g) ?? []), ...outerLiterals].slice(
    0,
    20,
  );
  const value = schema.enum?.length ? fc.constantFrom(...schema.enum) : typedValue(schema, literals);
  return schema.nullable ? mostly(value, fc.constant(null), 4) : value;
}

function typedValue(schema: CrdSchema, literals: string[]): fc.Arbitrary<Json> {
  if (schema["x-kubernetes-int-or-string"]) return fc.oneof(numberOf(schema), stringOf(schema, literals));
  switch (schema.type ?? (schema.items ? "array" : (schema.properties ?? schema.additionalProperties) && "object")) {
    case "string":
      return stringOf(schema, literals);
    case "integer":
    case "number":
      return numberOf(schema);
    case "boolean":
      return fc.boolean();
    case "array": {
      const minLength = Math.min(schema.minItems ?? 0, 5);
      const maxLength = Math.max(minLength, Math.min(schema.maxItems ?? 3, 3));
      return fc.array(valuesFor(schema.items ?? {}, literals), { minLength, maxLength });
    }
    case "object":
      return objectOf(schema, literals);
    default:
      return fc.constantFrom(...JUNK);
  }
}

function stringOf(schema: CrdSchema, literals: string[]): fc.Arbitrary<Json> {
  const { minLength = 0, maxLength = Number.POSITIVE_INFINITY, pattern = "", format = "" } = schema;
  const atLimits = [minLength, maxLength, maxLength + 1].filter((n) => n < LONGEST_STRING).map((n) => "a".repeat(n));
  const all = [...STRINGS, ...literals, ...literals, ...atLimits];
  const harmless = all.filter((text) => text.length <= maxLength && (stringFormat(format)?.(text) ?? true));
  const fitting = harmless.filter((text) => text.length >= minLength && compileRegex(pattern).test(text));
  const [best = all, second = all] = [fitting, harmless].filter((texts) => texts.length > 0);
  return mostly(mostly(fc.constantFrom(...best), fc.constantFrom(...second), 10), fc.constantFrom(...all));
}

function numberOf({ type, minimum = -Infinity, maximum = Infinity }: CrdSchema): fc.Arbitrary<Json> {
  const atLimits = [minimum, maximum]
    .map(Number)
    .filter(Number.isFinite)
    .flatMap((limit) => [limit, limit - 1, limit + 1]);
  const all = [...INTEGERS, ...atLimits, ...(type === "number" ? FLOATS : [])];
  const fitting = all.filter((value) => value >= minimum && value <= maximum);
  return mostly(fc.constantFrom(...(fitting.length > 0 ? fitting : all)), fc.constantFrom(...all, ...FLOATS), 10);
}

export function objectOf(schema: CrdSchema, literals: string[] = []): fc.Arbitrary<JsonObject> {
  const { properties = {}, additionalProperties, required = [] } = schema;
  const members = Object.entries(properties).map(([key, child]) => [key, valuesFor(child, literals)] as const);
  if (schema["x-kubernetes-embedded-resource"]) {
    members.push(["apiVersion", mostly(fc.constant("v1"), fc.constantFrom("", "a/b/c", "a/v1"), 8)]);
    members.push(["kind", mostly(fc.constant("Pod"), fc.constantFrom("", "no kind", "9"), 8)]);
    members.push(["metadata", metadata({ isEmbedded: true })]);
  }
  // In a wide object, few optional members are set, or some fault would always be among them.
  const absent = { arbitrary: fc.constant([]), weight: Math.ceil(members.length / 4) };
  const declared = members.map(([key, value]) => {
    const entry = value.map((member): [string, Json][] => [[key, member]]);
    const isExpected = required.includes(key) || ["spec", "status", "apiVersion", "kind"].includes(key);
    return fc.oneof(absent, { arbitrary: entry, weight: isExpected ? 200 : 2 });
  });
  const isOpen = additionalProperties !== undefined || schema["x-kubernetes-preserve-unknown-fields"];
  const other = valuesFor(typeof additionalProperties === "object" ? additionalProperties : {}, literals);
  const others = fc.array(fc.tuple(fc.constantFrom(...KEYS), other), { maxLength: isOpen ? 3 : 0 });
  return fc.tuple(others, ...declared).map((entries) => Object.fromEntries(entries.flat()));
}
