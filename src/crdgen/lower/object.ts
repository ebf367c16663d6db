import { type CrdSchema, isObject, jsonEqual } from "../../core/index.js";
import { inWritingOrder, RULES, withRules } from "./keywords.js";
import { exists, type Lower, type Node } from "./node.js";
import { fieldGroupRule, requiredOnceSetRule } from "./object-rules.js";
import { literal } from "./rule-text.js";
import type { DefinitionSite } from "./site.js";

/** TypeBox's pattern for a key that may be any string. */
const ANY_KEY = "^(.*)$";

/** Adds a node's fields to its own keywords. Fields whose gate is off are checked, then left out. */
export function withFields(own: CrdSchema, node: Node, site: DefinitionSite, lower: Lower): CrdSchema {
  if (!isObject(node.properties)) return own;
  const fields = Object.entries(node.properties as Record<string, unknown>).map(([name, field]) => {
    const schema = lower(field, site.field(name));
    return { name, schema, marks: field as Node, isOn: exists(field, site.field(name)) };
  });
  const kept = fields.filter(({ isOn }) => isOn);
  const isDropped = (name: string) => fields.some((field) => field.name === name && !field.isOn);
  const required = own.required?.some(isDropped)
    ? nonEmpty(own.required.filter((name) => !isDropped(name)))
    : own.required;
  const rules = kept.flatMap(({ name, marks: { "~requiredOnceSet": mark } }) =>
    mark ? [requiredOnceSetRule(name, mark.message, site)] : [],
  );
  const properties = Object.fromEntries(kept.map(({ name, schema }) => [name, schema]));
  return withRules({ ...own, required, properties }, rules);
}

export function withFieldGroups(schema: CrdSchema, node: Node, site: DefinitionSite): CrdSchema {
  const groups = node["~fieldGroups"] ?? [];
  if (!groups.length) return schema;
  const declared = declaredFields(node);
  const missing = groups.flatMap(({ fields }) => fields).find((name) => !declared.includes(name));
  if (missing !== undefined) {
    throw site.error(
      `a one-of group names \`${missing}\`, which is not a field here: form the group after Pick or Omit`,
    );
  }
  const exist = Object.keys(schema.properties ?? {});
  return withRules(
    schema,
    groups.flatMap((group) => fieldGroupRule(group, exist, site)),
  );
}

/** The fields of an object, an intersection or a union, whatever their gates. */
function declaredFields(node: Node): string[] {
  const parts = [node.allOf, node.anyOf].flatMap((list) => (Array.isArray(list) ? (list as Node[]) : []));
  return [...Object.keys(node.properties ?? {}), ...parts.flatMap(declaredFields)];
}

export function lowerRecord(patterns: unknown, site: DefinitionSite, lower: Lower): CrdSchema {
  const [pattern = ANY_KEY, value] = Object.entries(patterns ?? {})[0] ?? [];
  const map = { type: "object", additionalProperties: lower(value, site.each()) };
  if (pattern === ANY_KEY) return map;
  return withRules(map, [
    { rule: `self.all(key, key.matches(${literal(pattern)}))`, message: `keys must match ${pattern}` },
  ]);
}

/** One object that is all of `parts`. */
export function intersect(parts: readonly CrdSchema[], site: DefinitionSite): CrdSchema {
  if (!parts.every((part) => part.type === "object" && !isObject(part.additionalProperties))) {
    throw site.error("only objects with fixed fields can be intersected: put all the limits on one type with refine()");
  }
  return parts.reduce((merged, part) => mergeKeywords(merged, part, site), { type: "object" });
}

/** The constraints of both schemas. The later description wins, and any other disagreement is an error. */
export function mergeKeywords(first: CrdSchema, second: CrdSchema, site: DefinitionSite): CrdSchema {
  const { description, title, required, properties, [RULES]: rules = [], ...constraints } = second;
  for (const [keyword, value] of Object.entries(constraints)) {
    const earlier = first[keyword as keyof CrdSchema];
    if (earlier !== undefined && !jsonEqual(earlier, value)) {
      throw site.error(`the merged types disagree on \`${keyword}\`: give it once, or the same in each`);
    }
  }
  const merged = {
    ...first,
    ...constraints,
    description: description ?? first.description,
    title: title ?? first.title,
  };
  if (required) merged.required = [...new Set([...(first.required ?? []), ...required])];
  if (properties) merged.properties = mergeFields(first.properties ?? {}, properties, site);
  return withRules(
    merged,
    rules.filter((rule) => !first[RULES]?.some((earlier) => jsonEqual(earlier, rule))),
  );
}

type Fields = Record<string, CrdSchema>;

function mergeFields(first: Fields, second: Fields, site: DefinitionSite): Fields {
  const fields = new Map(Object.entries(first));
  for (const [name, schema] of Object.entries(second)) {
    const earlier = fields.get(name);
    fields.set(name, earlier ? inWritingOrder(mergeKeywords(earlier, schema, site.field(name))) : schema);
  }
  return Object.fromEntries(fields);
}

export function nonEmpty<T>(list: T[]): T[] | undefined {
  return list.length ? list : undefined;
}
