import type { Json } from "../../core/index.js";
import { escapeName } from "../../validation/index.js";
import type { DefinitionSite } from "./site.js";

/** A field as a rule spells it, such as `self.max__dash__age`. */
export function selectField(name: string, site: DefinitionSite, receiver = "self"): string {
  const escaped = escapeName(name);
  if (escaped === undefined) {
    throw site.field(name).error("a rule cannot name this field: use letters, digits and _ . - / with no digit first");
  }
  return `${receiver}.${escaped}`;
}

export function hasField(name: string, site: DefinitionSite, receiver = "self"): string {
  return `has(${selectField(name, site, receiver)})`;
}

export function literal(value: Json): string {
  if (typeof value !== "string") return String(value);
  return `'${JSON.stringify(value).slice(1, -1).replaceAll("'", "\\'")}'`;
}

export function isOneOf(expression: string, values: readonly Json[]): string {
  const listed = values.map(literal).join(", ");
  return values.length === 1 ? `${expression} == ${listed}` : `${expression} in [${listed}]`;
}

/** The `fieldPath` that makes a rule's error point at a field. */
export function fieldPathOf(name: string): string {
  return /^\w+$/.test(name) ? `.${name}` : `['${name}']`;
}
