import { type CrdSchema, getOwn, type Json, jsonEqual, type ValidationRule } from "../../core/index.js";
import { inWritingOrder, RULES, withRules } from "./keywords.js";
import { nonEmpty } from "./object.js";
import { hasField, isOneOf, selectField } from "./rule-text.js";
import type { DefinitionSite } from "./site.js";

/** What may differ between the members. */
const PER_MEMBER = ["description", "title", "properties", "required", RULES];

const fieldOf = (member: CrdSchema, name: string) => getOwn(member.properties ?? {}, name);
const requires = (member: CrdSchema, name: string) => member.required?.includes(name) ?? false;
/** To a rule, a field that holds null is not there. */
const mustHave = (member: CrdSchema, name: string) => requires(member, name) && !fieldOf(member, name)?.nullable;

/** A CRD has no unions: this is one object with the fields of all members, and rules for which go together. */
export function unionOfObjects(members: readonly CrdSchema[], site: DefinitionSite): CrdSchema {
  const names = [...new Set(members.flatMap((member) => Object.keys(member.properties ?? {})))];
  const tag = names.find((name) => tellsApart(members, name));
  const required = names.filter((name) => members.every((member) => requires(member, name)));
  const varying = names.filter((name) => !required.includes(name));
  const properties = Object.fromEntries(
    names.map((name) => [name, mergeField(members, name, name === tag, site.field(name))]),
  );
  const rules = tag === undefined ? untaggedRules(members, varying, site) : taggedRules(members, tag, varying, site);
  return withRules({ ...sharedKeywords(members, site), required: nonEmpty(required), properties }, rules);
}

function tellsApart(members: readonly CrdSchema[], name: string): boolean {
  const values = members.map((member) => (requires(member, name) ? fieldOf(member, name)?.enum : undefined));
  return !values.includes(undefined) && new Set(values.flat()).size === values.flat().length;
}

function sharedKeywords(members: readonly CrdSchema[], site: DefinitionSite): CrdSchema {
  const [first = {}, ...others] = members.map((member) =>
    Object.fromEntries(Object.entries(member).filter(([keyword]) => !PER_MEMBER.includes(keyword))),
  );
  if (others.every((other) => jsonEqual(other, first))) return first;
  throw site.error(
    "the members of a union may differ only in their fields and rules: move the other options to the union",
  );
}

function mergeField(members: readonly CrdSchema[], name: string, isTag: boolean, site: DefinitionSite): CrdSchema {
  const schemas = members.flatMap((member) => fieldOf(member, name) ?? []);
  const [first = {}] = schemas;
  const essence = (schema: CrdSchema) =>
    inWritingOrder({ ...schema, description: undefined, enum: isTag ? undefined : schema.enum });
  if (!schemas.every((schema) => jsonEqual(essence(schema), essence(first)))) {
    throw site.error("the members of a union give this field different types: use one type, or a name for each");
  }
  if (first.default !== undefined && schemas.length < members.length) {
    throw site.error(
      "this default would be set for the union's other members too: move the field into an object of its own",
    );
  }
  return isTag ? { ...first, enum: schemas.flatMap((schema) => schema.enum ?? []) } : first;
}

function taggedRules(
  members: readonly CrdSchema[],
  tag: string,
  varying: string[],
  site: DefinitionSite,
): ValidationRule[] {
  const tagsOf = (chosen: readonly CrdSchema[]): Json[] => chosen.flatMap((member) => fieldOf(member, tag)?.enum ?? []);
  const test = (chosen: readonly CrdSchema[], receiver?: string) =>
    isOneOf(selectField(tag, site, receiver), tagsOf(chosen));
  const when = (chosen: readonly CrdSchema[]) => `when ${tag} is ${tagsOf(chosen).join(" or ")}`;

  const presenceRules = varying.flatMap((name): ValidationRule[] => {
    const allowing = members.filter((member) => fieldOf(member, name));
    const requiring = allowing.filter((member) => mustHave(member, name));
    if (allowing.length === members.length && !requiring.length) return [];
    const has = hasField(name, site);
    if (requiring.length === allowing.length) {
      return [
        {
          rule: `${has} == (${test(requiring)})`,
          message: `${name} is required ${when(requiring)}, and forbidden otherwise`,
        },
      ];
    }
    const needed = { rule: `${has} || !(${test(requiring)})`, message: `${name} is required ${when(requiring)}` };
    const allowed = { rule: `!${has} || ${test(allowing)}`, message: `${name} is allowed only ${when(allowing)}` };
    return [...(requiring.length ? [needed] : []), ...(allowing.length < members.length ? [allowed] : [])];
  });

  const ownRules = members.flatMap((member) =>
    (member[RULES] ?? []).map((rule) => {
      const readsOld = /\boldSelf\b/.test(rule.rule) && !rule.optionalOldSelf;
      const applies = readsOld ? `${test([member])} && ${test([member], "oldSelf")}` : test([member]);
      return { ...rule, rule: `!(${applies}) || (${rule.rule})` };
    }),
  );
  return [...presenceRules, ...ownRules];
}

function untaggedRules(members: readonly CrdSchema[], varying: string[], site: DefinitionSite): ValidationRule[] {
  if (members.some((member) => member[RULES])) {
    throw site.error(
      "a member's rules need a field that tells the members apart: use discriminatedUnion(), or move them to the union",
    );
  }
  const shapes = members.map((member) =>
    varying.flatMap((name) => {
      if (mustHave(member, name)) return [hasField(name, site)];
      return fieldOf(member, name) ? [] : [`!${hasField(name, site)}`];
    }),
  );
  if (shapes.some((tests) => !tests.length)) return [];
  const fieldsOf = (member: CrdSchema) =>
    varying.filter((name) => fieldOf(member, name)).map((name) => (requires(member, name) ? name : `${name}?`));
  return [
    {
      rule: shapes.map((tests) => `(${tests.join(" && ")})`).join(" || "),
      message: `must have the fields of one of ${members.map((member) => `{${fieldsOf(member).join(", ")}}`).join(", ")}`,
    },
  ];
}
