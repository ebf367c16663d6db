import type { Behaviours } from "../versions.js";
import { hasEntries, type Schema } from "./decoded.js";
import type { CrdSite } from "./site.js";

const TYPES = ["array", "boolean", "integer", "number", "object", "string"];

export function checkTypeName({ type }: Schema, site: CrdSite): void {
  if (type && !TYPES.includes(type))
    site.unlessInherited("typeName", () => site.child("type").notSupported(type, TYPES));
}

/** The parts of JSON Schema that Kubernetes leaves out. */
export function checkSupportedKeywords(schema: Schema, site: CrdSite): void {
  const refuse = (keyword: string) => site.child(keyword).forbidden(`${keyword} is not supported`);
  if (schema.id) refuse("id");
  if (schema.additionalItems !== undefined) refuse("additionalItems");
  if (hasEntries(schema.patternProperties)) refuse("patternProperties");
  if (hasEntries(schema.definitions)) refuse("definitions");
  if (schema.dependencies) refuse("dependencies");
  if (schema.$ref !== undefined) refuse("$ref");
  if (schema.type === "null")
    site.child("type").forbidden("type cannot be set to null, use nullable as an alternative");
  if (isTuple(schema)) site.child("items").forbidden("items must be a schema object and not an array");
}

/** Keywords that exist, but not with every value. */
export function checkRestrictedKeywords(schema: Schema, site: CrdSite): void {
  if (schema.uniqueItems) {
    site
      .child("uniqueItems")
      .forbidden("uniqueItems cannot be set to true since the runtime complexity becomes quadratic");
  }
  if (hasEntries(schema.properties) && (schema.additionalProperties ?? true) !== true) {
    site.child("additionalProperties").forbidden("additionalProperties and properties are mutual exclusive");
  }
}

export function checkPreserveUnknownFields(schema: Schema, site: CrdSite): void {
  const keyword = "x-kubernetes-preserve-unknown-fields";
  if (schema[keyword] === false) site.child(keyword).invalid(false, "must be true or undefined");
}

/** Whether the server fails to even build a structural schema from a tree that holds this node. */
export function blocksStructuralForm(schema: Schema): boolean {
  return (
    [schema.id, schema.$schema, schema.$ref, schema.additionalItems !== undefined].some(Boolean) ||
    [schema.patternProperties, schema.dependencies, schema.definitions].some(hasEntries) ||
    schema["x-kubernetes-preserve-unknown-fields"] === false ||
    isTuple(schema)
  );
}

const DROPPED_WHEN_EMPTY = [
  ...["enum", "allOf", "anyOf", "oneOf"],
  ...["properties", "patternProperties", "definitions", "dependencies"],
];

/** Whether the structural form of a schema is the same without this keyword. */
export function vanishesFromStructuralForm(keyword: string, value: unknown, has: Behaviours): boolean {
  if (keyword === "$ref") return value === "";
  if (keyword === "items") return Array.isArray(value);
  if (DROPPED_WHEN_EMPTY.includes(keyword)) return !hasEntries(value as object);
  return !has.structuralExamples && (keyword === "example" || keyword === "externalDocs");
}

/** `$schema` blocks the structural form like the rest, but has no error of its own. This stands in for one. */
export function refuseSchemaKeyword(root: CrdSite, holder: CrdSite): void {
  root
    .writtenAt(...holder.path.slice(root.path.length), "$schema")
    .invalid("", "OpenAPIV3Schema 'schema' is not supported");
}

function isTuple({ items }: Schema): boolean {
  return Array.isArray(items) && items.length > 0;
}
