import type { Json } from "../../core/json.js";
import type { Site } from "./site.js";

const RESERVED = new Set(
  "true false null in as break const continue else for function if import let loop package namespace return var void while".split(
    " ",
  ),
);

const ESCAPES: Record<string, string> = { __: "__underscores__", ".": "__dot__", "-": "__dash__", "/": "__slash__" };

/** A field as a rule spells it, such as `self.max__dash__age`. */
export function selectField(name: string, site: Site, receiver = "self"): string {
  if (!/^[a-zA-Z_.\-/][\w.\-/]*$/.test(name)) {
    throw site.field(name).error("a rule cannot name this field: use letters, digits and _ . - / with no digit first");
  }
  const escaped = RESERVED.has(name) ? `__${name}__` : name.replace(/__|[.\-/]/g, (text) => ESCAPES[text] ?? text);
  return `${receiver}.${escaped}`;
}

export function hasField(name: string, site: Site, receiver = "self"): string {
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
