import { getOwn, type Json, type JsonObject } from "../../core/index.js";
import { quote } from "../../formats/index.js";
import { goFieldName } from "./crd-types.js";
import type { GoMember, GoType } from "./go-types.js";
import { GoValue, goJson, goSyntax, sortedEntries } from "./go-value.js";

/** Up to 1.33 the server prints the address of whatever a pointer holds. It differs on every call. */
const SOME_ADDRESS = "0xc000000000";

/** A decoded part of a CRD as errors quote it: every field of the internal Go type, set or not. */
export function toGoValue(value: Json | undefined, type: GoType): GoValue {
  return new GoValue(asSyntax(value, type), asJson(value, type));
}

function membersOf(value: Json | undefined, type: GoType): GoMember[] | undefined {
  if (type.kind !== "struct") return type.kind === "custom" ? type.members?.(value) : undefined;
  const object = (value ?? {}) as JsonObject;
  return Object.entries(type.fields).map(([name, field]) => [goFieldName(name), getOwn(object, name), field]);
}

function scalar(value: Json | undefined, { kind }: GoType): Json {
  if (value !== undefined || kind === "json") return value ?? null;
  return kind === "string" ? "" : kind === "bool" ? false : 0;
}

function asSyntax(value: Json | undefined, type: GoType): string {
  const name = type.name.replace("v1.", "apiextensions.");
  const members = membersOf(value, type);
  if (members) return `${name}{${members.map(([key, ...member]) => `${key}:${asSyntax(...member)}`).join(", ")}}`;
  if (type.kind === "json" && value === null) return "apiextensions.JSON(nil)";
  if (!("element" in type)) return goSyntax(scalar(value, type));
  if (type.kind === "pointer") return `(${name})(${value === undefined ? "nil" : SOME_ADDRESS})`;
  if (value === undefined) return `${name}(nil)`;
  const elements = Array.isArray(value)
    ? value.map((item) => asSyntax(item, type.element))
    : sortedEntries(value as JsonObject).map(([key, member]) => `${quote(key)}:${asSyntax(member, type.element)}`);
  return `${name}{${elements.join(", ")}}`;
}

function asJson(value: Json | undefined, type: GoType): string {
  const members = membersOf(value, type);
  if (members) return `{${members.map(([key, ...member]) => `"${key}":${asJson(...member)}`).join(",")}}`;
  if (!("element" in type)) return goJson(scalar(value, type));
  if (value === undefined) return "null";
  if (type.kind === "pointer") return asJson(value, type.element);
  if (Array.isArray(value)) return `[${value.map((item) => asJson(item, type.element)).join(",")}]`;
  const entries = sortedEntries(value as JsonObject).map(
    ([key, member]) => `${goJson(key)}:${asJson(member, type.element)}`,
  );
  return `{${entries.join(",")}}`;
}
