import { formatFloat, isObject, type Json, withGoEscapes } from "../../core/index.js";
import { compareUtf8, quote } from "../../formats/index.js";

/** Whether the server holds this value as an int64. Every other number is a float64 there. */
export function isInt64(value: unknown): value is number | bigint {
  return typeof value === "bigint" || Number.isSafeInteger(value);
}

export function sortedEntries(object: { [key: string]: Json }): [string, Json][] {
  return Object.entries(object).sort(([a], [b]) => compareUtf8(a, b));
}

/** What Go's JSON decoder calls a value that does not fit its field. */
export function jsonKind(value: Json): string {
  if (Array.isArray(value)) return "array";
  if (typeof value === "boolean") return "bool";
  return typeof value === "bigint" ? "number" : typeof value;
}

/** Go's `%T`. */
export function goTypeName(value: Json): string {
  if (value === null) return "<nil>";
  if (Array.isArray(value)) return "[]interface {}";
  if (typeof value === "object") return "map[string]interface {}";
  if (typeof value === "string") return "string";
  if (typeof value === "boolean") return "bool";
  return isInt64(value) ? "int64" : "float64";
}

/** Go's `%v`. */
export function goPlain(value: Json): string {
  if (value === null) return "<nil>";
  if (Array.isArray(value)) return `[${value.map(goPlain).join(" ")}]`;
  if (isObject(value)) {
    const entries = sortedEntries(value).map(([key, member]) => `${key}:${goPlain(member)}`);
    return `map[${entries.join(" ")}]`;
  }
  return typeof value === "number" && !Number.isSafeInteger(value) ? formatFloat(value) : String(value);
}

/** Go's `%#v`. */
export function goSyntax(value: Json): string {
  if (value === null) return "interface {}(nil)";
  if (Array.isArray(value)) return `[]interface {}{${value.map(goSyntax).join(", ")}}`;
  if (isObject(value)) {
    const entries = sortedEntries(value).map(([key, member]) => `${quote(key)}:${goSyntax(member)}`);
    return `map[string]interface {}{${entries.join(", ")}}`;
  }
  return typeof value === "string" ? quote(value) : goPlain(value);
}

/** What Go's `json.Marshal` writes: keys sorted, and the characters that are special in HTML escaped. */
export function goJson(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(goJson).join(",")}]`;
  if (isObject(value)) {
    const entries = sortedEntries(value).map(([key, member]) => `${goJson(key)}:${goJson(member)}`);
    return `{${entries.join(",")}}`;
  }
  return typeof value === "string" ? withGoEscapes(JSON.stringify(value)) : String(value);
}

/** A value that has a Go type of its own on the server, so that JSON does not tell how it is printed. */
export class GoValue {
  constructor(
    readonly syntax: string,
    readonly json: string,
  ) {}

  static strings(values: readonly string[]): GoValue {
    return new GoValue(`[]string{${values.map(quote).join(", ")}}`, goJson([...values]));
  }
}
