import { getOwn, isObject, type Json, type JsonObject, jsonEqual } from "../core/index.js";
import { stringifyYaml } from "../yaml/index.js";

const UNCOMPARED_METADATA = new Set([
  "name",
  "generateName",
  "namespace",
  "uid",
  "resourceVersion",
  "generation",
  "creationTimestamp",
  "deletionTimestamp",
  "deletionGracePeriodSeconds",
  "managedFields",
  "selfLink",
]);

const CONTEXT_LINES = 3;

/** A diff of the two objects without their names and server-set metadata, or undefined if they are equal. */
export async function differences(expected: JsonObject, stored: JsonObject): Promise<string | undefined> {
  const [wanted, actual] = [comparable(expected), comparable(stored)];
  if (jsonEqual(wanted, actual)) return undefined;
  const { structuredPatch } = await import("diff");
  const [before, after] = [stringifyYaml(sorted(wanted)), stringifyYaml(sorted(actual))];
  const { hunks } = structuredPatch("", "", before, after, "", "", { context: CONTEXT_LINES });
  return hunks.map(({ lines }) => lines.map((line) => `${line[0]} ${line.slice(1)}`).join("\n")).join("\n  ...\n");
}

/** Like `differences`, for only the fields that `part` has. A null there stands for a field that must not be set. */
export function partDifferences(part: JsonObject, stored: JsonObject): Promise<string | undefined> {
  return differences(part, projected(stored, part) as JsonObject);
}

function projected(value: Json, shape: Json | undefined): Json {
  if (Array.isArray(value) && Array.isArray(shape)) return value.map((item, index) => projected(item, shape[index]));
  if (!isObject(value) || !isObject(shape)) return value;
  const keys = Object.keys(shape).filter((key) => Object.hasOwn(value, key) || shape[key] === null);
  return Object.fromEntries(keys.map((key) => [key, projected(getOwn(value, key) ?? null, shape[key])]));
}

function comparable(object: JsonObject): JsonObject {
  const { metadata = null, ...rest } = object;
  if (metadata === null) return rest;
  if (!isObject(metadata)) return object;
  const compared = Object.entries(metadata).filter(([key]) => !UNCOMPARED_METADATA.has(key));
  return compared.length > 0 ? { ...rest, metadata: Object.fromEntries(compared) } : rest;
}

function sorted(value: Json): Json {
  if (Array.isArray(value)) return value.map(sorted);
  if (!isObject(value)) return value;
  const entries = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
  return Object.fromEntries(entries.map(([key, member]) => [key, sorted(member)]));
}
