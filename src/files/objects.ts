import { isObject, type Json, type Path } from "../core/index.js";

/** An object, and where it is in its document. */
export interface ListedObject {
  value: Json;
  path: Path;
}

/** The objects that kubectl sends for a document: the items of a list, or else the document itself. */
export function objectsIn(value: Json, path: Path = []): ListedObject[] {
  if (!isObject(value) || typeof value.kind !== "string") return [{ value, path }];
  const { apiVersion, kind, items } = value;
  if (items === null || (kind === "List" && items === undefined)) return [];
  if (!Array.isArray(items)) return [{ value, path }];
  return items.flatMap((item, index) => {
    // The server leaves these two fields out of the items of a typed list.
    const untyped = isObject(item) && !item.kind && !item.apiVersion && apiVersion !== undefined;
    const typed = untyped ? { ...item, apiVersion, kind: kind.replace(/List$/, "") } : item;
    return objectsIn(typed, [...path, "items", index]);
  });
}
