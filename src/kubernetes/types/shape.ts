import type { ArrayOptions, NumberOptions, ObjectOptions, StringOptions } from "../../schema/index.js";

export type FieldKeywords = Pick<StringOptions, "minLength" | "maxLength" | "pattern" | "enum"> &
  Pick<NumberOptions, "minimum"> &
  Pick<ArrayOptions, "listType" | "listMapKeys"> &
  Pick<ObjectOptions, "mapType"> & { default?: string | number | boolean };

/** A scalar's or a type's name, with `[]` after it for a list of them, or `{}` for a map. */
export type FieldShape = string | [type: string, keywords: FieldKeywords];

/** One of Kubernetes' types, as controller-gen writes it into a CRD. */
export interface TypeShape {
  /** Its version and group, as in the anchors of Kubernetes' API reference: `v1-core`. */
  api: string;
  fields: { [name: string]: FieldShape };
  required?: string[];
  mapType?: "atomic" | "granular";
}

export interface Field {
  /** What the field holds, or what its list or map does. */
  type: string;
  container?: "list" | "map";
  keywords: FieldKeywords;
}

export function readField(shape: FieldShape): Field {
  const [text, keywords = {}] = typeof shape === "string" ? [shape] : shape;
  const container = text.endsWith("[]") ? "list" : text.endsWith("{}") ? "map" : undefined;
  return { type: container ? text.slice(0, -2) : text, container, keywords };
}

/** The `type` that a CRD gives each scalar. The two that may be an integer or a string have none. */
export const SCALAR_TYPES = {
  string: "string",
  boolean: "boolean",
  int32: "integer",
  int64: "integer",
  Time: "string",
  Quantity: undefined,
  IntOrString: undefined,
} as const;

export type ScalarName = keyof typeof SCALAR_TYPES;

export const isScalar = (type: string): type is ScalarName => Object.hasOwn(SCALAR_TYPES, type);
