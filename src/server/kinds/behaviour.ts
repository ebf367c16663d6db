import { isObject, type JsonObject, valueAt } from "../../core/index.js";
import { Place, type Write } from "../../validation/index.js";
import type { Traits } from "../resource.js";

/** What this server models of a kind, on top of the rules that come from its schema. */
export interface Behaviour extends Traits {
  keepsStatusOnCreate?: boolean;
  /** What the kind's Go type holds before anything is set, beyond what its rules know. */
  zero?: JsonObject;
  /** Changes a body that has just been decoded, so that its manager owns the result. */
  normalize?(object: JsonObject): void;
  prepare?(write: Write, subresource: string | undefined): void;
  /** Takes the place of the checks that come from the schema. */
  check?(write: Write): void;
}

export const at = (field: string): Place => field.split(".").reduce((place, name) => place.child(name), Place.root);

/** The scalar at a path such as `spec.size`, as text. */
export function textAt(object: JsonObject, path: string): string {
  return String(valueAt(object, path.split(".")) ?? "");
}

export function recordAt(object: JsonObject, path: string): JsonObject {
  const value = valueAt(object, path.split("."));
  return isObject(value) ? value : {};
}

export function listAt(object: JsonObject, path: string): JsonObject[] {
  const value = valueAt(object, path.split("."));
  return Array.isArray(value) ? value.filter(isObject) : [];
}

/** Go writes some times as null when they are not set. OpenAPI does not tell them from those that it leaves out. */
export function nullTimes(object: JsonObject, ...fields: string[]): void {
  for (const field of fields) object[field] ??= null;
}

/** Fields for selectors that are named by their paths. */
export function fieldsAt(...paths: string[]): NonNullable<Traits["fields"]> {
  return Object.fromEntries(paths.map((path) => [path, (object: JsonObject) => textAt(object, path)]));
}
