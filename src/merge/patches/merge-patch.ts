// RFC 7386, and kubectl's way to make one. No library is used, because the server also drops nulls from objects in lists.
import { getOwn, isObject, type Json, type JsonObject, jsonEqual, setOwn } from "../../core/index.js";

export function mergePatch(target: Json | undefined, patch: Json): Json {
  if (!isObject(target)) return withoutNulls(patch);
  if (!isObject(patch)) return patch;
  const result = { ...target };
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete result[key];
    else setOwn(result, key, mergePatch(getOwn(target, key), value));
  }
  return result;
}

/** Drops each member that is null, at any depth. A list keeps its null items. */
export function withoutNulls(value: Json): Json {
  if (Array.isArray(value)) return value.map(withoutNulls);
  if (!isObject(value)) return value;
  const members = Object.entries(value).filter(([, member]) => member !== null);
  return Object.fromEntries(members.map(([key, member]) => [key, withoutNulls(member)]));
}

/** The patch that sets what a manifest says, and removes what was applied last time and is now left out or null. */
export function threeWayMergePatch(last: Json | undefined, manifest: JsonObject, live: Json | undefined): JsonObject {
  const patch: JsonObject = {};
  const [before, current] = [isObject(last) ? last : {}, isObject(live) ? live : {}];
  for (const key of Object.keys(before)) if (!Object.hasOwn(manifest, key)) setOwn(patch, key, null);
  for (const [key, wanted] of Object.entries(manifest)) {
    const [applied, actual] = [getOwn(before, key), getOwn(current, key)];
    if (isObject(wanted)) {
      const inner = threeWayMergePatch(applied, wanted, actual);
      const isNewAndEmpty = !isObject(actual) && Object.keys(wanted).length === 0;
      if (isNewAndEmpty || Object.keys(inner).length > 0) setOwn(patch, key, inner);
    } else if (wanted === null ? applied !== null : !jsonEqual(wanted, actual)) setOwn(patch, key, wanted);
  }
  return patch;
}
