// Gives names to what the constants of a set of modules still repeat. Each constant keeps its meaning.
import { groupBy } from "../../core/index.js";
import {
  call,
  type Declaration,
  type Expression,
  type Member,
  mapChildren,
  object,
  property,
  reference,
  type Trail,
} from "./expression.js";
import { Printer } from "./printer.js";

/** What fits on one line is not worth a name that has to be looked up. */
const MIN_GROUP_LENGTH = 120;
const MIN_FIELDS_FOR_PARTIAL = 3;
const MIN_PATTERN_LENGTH = 12;

type Fields = Extract<Expression, { kind: "object" }>;

function fieldsOf({ value }: Declaration): Fields | undefined {
  const fields = value.kind === "call" && value.callee === "Type.Object" ? value.args[0] : undefined;
  return fields?.kind === "object" ? fields : undefined;
}

/**
 * Fields that always come together, as those of a struct that Go inlines do, become a constant that each object spreads.
 * A field that is repeated alone gets a constant too. Required fields stay where they are, since their order is that of `required`.
 */
export function shareFields(declarations: readonly Declaration[]): void {
  const numbers = new Map(declarations.map((declaration, index) => [declaration, `#${index}`]));
  const printer = new Printer((declaration) => numbers.get(declaration) ?? "");
  const fields = declarations.flatMap((owner) => {
    // A field that follows a spread may be there to replace one.
    const members = fieldsOf(owner)?.spreads?.length ? [] : (fieldsOf(owner)?.members ?? []);
    return members
      .filter(([, value]) => value.kind === "call" && value.callee === "Type.Optional")
      .map((member) => ({ owner, member, text: printer.flat(object([member])) }));
  });
  const repeated = [...groupBy(fields, ({ text }) => text).values()].filter((copies) => copies.length > 1);

  for (const group of groupBy(repeated, (copies) => copies.map(({ owner }) => numbers.get(owner)).join()).values()) {
    const owners = group[0]?.map(({ owner }) => owner) ?? [];
    const originals = group.flatMap((copies) => copies.slice(0, 1));
    const length = originals.reduce((sum, { text }) => sum + text.length, 0);
    if (length < MIN_GROUP_LENGTH) continue;
    const members = originals.map(({ member }) => member);
    const uses = owners.flatMap((owner) => owner.uses.slice(0, 1));
    const change = members.length === 1 ? referringTo(members[0] as Member, uses) : spreading(members, uses);
    for (const owner of owners) {
      const fields = fieldsOf(owner);
      owner.value = mapChildren(owner.value, (child) => (child === fields ? change(fields) : child));
    }
  }
}

function referringTo([name, value]: Member, owners: Trail[]): (fields: Fields) => Expression {
  const shared = reference({ role: "field", uses: owners.map((trail) => [...trail, name]), value });
  return (fields) => mapChildren(fields, (child, key) => (key === name ? shared : child));
}

function spreading(group: Member[], uses: Trail[]): (fields: Fields) => Expression {
  const names = group.map(([name]) => name);
  // TypeBox's `Partial` loses a field named `__proto__`.
  const value =
    names.length < MIN_FIELDS_FOR_PARTIAL || names.includes("__proto__") ? object(group) : allOptional(group);
  const shared = reference({ role: "fields", uses, fields: names, value });
  const isOwn = ([name]: Member) => !names.includes(name);
  return ({ members, spreads = [] }) => object(members.filter(isOwn), [...spreads, shared]);
}

/** Says `Optional` once, and not of each field. */
function allOptional(group: Member[]): Expression {
  const bare = group.map(([name, value]): Member => [name, (value.kind === "call" && value.args[0]) || value]);
  return property(call("Type.Partial", call("Type.Object", object(bare))), "properties");
}

/** A pattern that is written more than once becomes a constant. */
export function sharePatterns(declarations: readonly Declaration[]): void {
  const patterns = new Map<string, Declaration>();
  const survey = (pattern: string, trail: Trail, written: Expression) => {
    const declaration = patterns.get(pattern) ?? { role: "pattern", uses: [], value: written };
    patterns.set(pattern, declaration).get(pattern)?.uses.push(trail);
    return written;
  };
  const replace = (pattern: string, _: Trail, written: Expression) => {
    const declaration = patterns.get(pattern);
    return declaration && declaration.uses.length > 1 ? reference(declaration) : written;
  };
  for (const visit of [survey, replace]) {
    for (const each of declarations) each.value = mapPatterns(each.value, each.uses[0] ?? [], visit);
  }
}

function mapPatterns(
  expression: Expression,
  trail: Trail,
  visit: (pattern: string, trail: Trail, written: Expression) => Expression,
): Expression {
  return mapChildren(expression, (child, key) => {
    const isField = key !== undefined && child.kind === "call";
    // What is in a default is data, and may need its literal type.
    if (key === "default" && !isField) return child;
    const pattern = key === "pattern" && child.kind === "scalar" && String(child.value);
    if (pattern && pattern.length >= MIN_PATTERN_LENGTH) return visit(pattern, trail, child);
    return mapPatterns(child, isField ? [...trail, key] : trail, visit);
  });
}
