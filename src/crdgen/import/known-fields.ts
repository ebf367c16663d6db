import { getOwn, isObject, type Json, type Path } from "../../core/index.js";
import { type GoType, SCHEMA } from "../../validation/index.js";

/**
 * A copy without the unknown fields and the nulls that the server would drop, whose paths go to `dropped`.
 * Unlike the server's decoding it keeps zero values, such as `nullable: false`.
 */
export function knownFields(value: Json, type: GoType, path: Path, dropped: Path[]): Json {
  const member = (step: string | number, child: Json, childType: GoType) =>
    knownFields(child, childType, [...path, step], dropped);

  if (type.kind === "pointer") return knownFields(value, type.element, path, dropped);
  if (type.kind === "slice" && Array.isArray(value))
    return value.map((item, index) => member(index, item, type.element));
  if (value === null && type.kind === "struct") return {};
  if (!isObject(value)) return value;
  if (type.kind.startsWith("schemaOr")) return knownFields(value, SCHEMA, path, dropped);
  if (type.kind !== "map" && type.kind !== "struct") return value;

  const entries = Object.entries(value).flatMap(([key, child]) => {
    const childType = type.kind === "struct" ? getOwn(type.fields, key) : type.element;
    const isAbsent = child === null && type.kind === "struct" && key !== "default" && key !== "example";
    if (childType && !isAbsent) return [[key, member(key, child, childType)]];
    dropped.push([...path, key]);
    return [];
  });
  return Object.fromEntries(entries);
}
