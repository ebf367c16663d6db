import type { CrdSchema } from "../../core/index.js";
import { RULES, withRules } from "./keywords.js";
import { exists, type Lower, type Node } from "./node.js";
import { mergeKeywords } from "./object.js";
import { unionOfObjects } from "./object-union.js";
import { isOneOf } from "./rule-text.js";
import type { DefinitionSite } from "./site.js";

const INT_OR_STRING = "x-kubernetes-int-or-string";

/** The one structural schema that admits what any of the members does. */
export function lowerUnion(nodes: readonly Node[], site: DefinitionSite, lower: Lower): CrdSchema {
  const values = nodes.filter((node) => node?.type !== "null");
  const members = values.map((node) => lower(node, site)).filter((_, index) => exists(values[index], site));
  if (!members.length) throw site.error("no member of this union is left: add one, or gate the field itself");
  const admitsNull =
    nodes.some((node) => node.type === "null" && exists(node, site)) || members.some(({ nullable }) => nullable);
  const merged = mergeMembers(
    members.map(({ nullable: _, ...member }) => member),
    site,
  );
  return admitsNull ? orNull(merged) : merged;
}

/** The server holds a null against `enum`, even if it is listed there, but not against a junctor. */
function orNull({ enum: values, ...schema }: CrdSchema): CrdSchema {
  return { ...schema, nullable: true, allOf: values ? [...(schema.allOf ?? []), { enum: values }] : schema.allOf };
}

function mergeMembers(members: CrdSchema[], site: DefinitionSite): CrdSchema {
  const [first = {}] = members;
  if (members.length === 1) return first;
  if (members.every(({ type }) => type === "object")) return unionOfObjects(members, site);
  const types = [...new Set(members.map(({ type }) => type ?? "any"))].sort();
  const ofType = (wanted: string) => members.filter(({ type }) => type === wanted);
  if (types.join() === "integer,string") {
    return intOrString(mergeMembers(ofType("integer"), site), mergeMembers(ofType("string"), site), site);
  }
  const isOneType = types.length === 1 || types.join() === "integer,number";
  if (isOneType && members.every(isPlainEnum)) return mergeEnums(members, types.at(-1));
  throw site.error(
    isOneType
      ? "a union of one type can only list literals: use one schema, with a pattern or a rule for the alternatives"
      : `a field cannot be ${types.join(" or ")}: use a field for each with exactlyOneOf(), or intOrString(), or Type.Unknown()`,
  );
}

function isPlainEnum({ type: _, description: __, title: ___, enum: values, ...rest }: CrdSchema): boolean {
  return values !== undefined && Object.keys(rest).length === 0;
}

/** A CRD cannot describe single values, so their descriptions become a list. */
function mergeEnums(members: CrdSchema[], type: string | undefined): CrdSchema {
  const lines = members.flatMap((member) =>
    member.description ? [`- ${member.enum?.join(", ")}: ${member.description}`] : [],
  );
  const values = [...new Set(members.flatMap((member) => member.enum ?? []))];
  return lines.length ? { type, enum: values, description: lines.join("\n") } : { type, enum: values };
}

function intOrString(integer: CrdSchema, text: CrdSchema, site: DefinitionSite): CrdSchema {
  const keywords = mergeKeywords(sideOf(integer, "int"), sideOf(text, "string"), site);
  return { ...keywords, [INT_OR_STRING]: true, anyOf: [{ type: "integer" }, { type: "string" }] };
}

/** Bounds and patterns heed only values of their own type. Enums and rules have to be told to. */
function sideOf({ type: _, enum: values, [RULES]: rules = [], ...keywords }: CrdSchema, celType: string): CrdSchema {
  const listed = values
    ? [{ rule: isOneOf("self", values), message: `must be ${values.join(" or ")}, if of type ${celType}` }]
    : [];
  return withRules(
    keywords,
    [...listed, ...rules].map((rule) => ({ ...rule, rule: `type(self) != ${celType} || (${rule.rule})` })),
  );
}
