import type { OwnerReference } from "../../core/index.js";
import { isObject, type Json, type JsonObject, type Path } from "../../core/index.js";
import { compareUtf8, parseRfc3339 } from "../../formats/index.js";
import { isInt64, jsonKind } from "./go-value.js";

/** Object metadata once it has been decoded: well typed, and without empty members. */
export interface Metadata {
  name?: string;
  generateName?: string;
  namespace?: string;
  selfLink?: string;
  uid?: string;
  resourceVersion?: string;
  generation?: number | bigint;
  creationTimestamp?: string;
  deletionTimestamp?: string;
  deletionGracePeriodSeconds?: number | bigint;
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
  ownerReferences?: OwnerReference[];
  finalizers?: string[];
  managedFields?: { manager?: string; operation?: string; fieldsType?: string; subresource?: string }[];
}

/** A Go type, by the name that decoding errors give it. `keep` marks members that stay when they are empty. */
type GoType = { name: string; keep?: "always" | "ifSent" } & (
  | { kind: "string" | "integer" | "boolean" | "time" | "any" }
  | { kind: "list" | "map"; element: GoType }
  | { kind: "struct"; fields: Map<string, GoType> }
);

const text = (name = "string"): GoType => ({ kind: "string", name });
const listOf = (element: GoType): GoType => ({ kind: "list", name: `[]${element.name}`, element });
const struct = (name: string, fields: Record<string, GoType>): GoType => ({
  kind: "struct",
  name: `v1.${name}`,
  fields: new Map(Object.entries(fields)),
});
const TIME: GoType = { kind: "time", name: "string" };
const FLAG: GoType = { kind: "boolean", name: "bool", keep: "ifSent" };
const STRING_MAP: GoType = { kind: "map", name: "map[string]string", element: text() };

const OWNER_REFERENCE = struct("OwnerReference", {
  apiVersion: { ...text(), keep: "always" },
  kind: { ...text(), keep: "always" },
  name: { ...text(), keep: "always" },
  uid: { ...text("types.UID"), keep: "always" },
  controller: FLAG,
  blockOwnerDeletion: FLAG,
});

const MANAGED_FIELDS_ENTRY = struct("ManagedFieldsEntry", {
  manager: text(),
  operation: text("v1.ManagedFieldsOperationType"),
  apiVersion: text(),
  time: TIME,
  fieldsType: text(),
  fieldsV1: { kind: "any", name: "v1.FieldsV1", keep: "ifSent" },
  subresource: text(),
});

const OBJECT_META = struct("ObjectMeta", {
  name: text(),
  generateName: text(),
  namespace: text(),
  selfLink: text(),
  uid: text("types.UID"),
  resourceVersion: text(),
  generation: { kind: "integer", name: "int64" },
  creationTimestamp: TIME,
  deletionTimestamp: TIME,
  deletionGracePeriodSeconds: { kind: "integer", name: "int64", keep: "ifSent" },
  labels: STRING_MAP,
  annotations: STRING_MAP,
  ownerReferences: listOf(OWNER_REFERENCE),
  finalizers: listOf(text()),
  managedFields: listOf(MANAGED_FIELDS_ENTRY),
});

interface Failure {
  message: string;
  path: Path;
  /** A bad time ends decoding at once, so it is reported in place of earlier type errors. */
  isFatal: boolean;
}

export interface DecodedMetadata {
  /** Without the fields that failed. */
  metadata: JsonObject;
  unknownFields: Path[];
  failure: Failure | undefined;
}

/** Reads metadata as the server does, through its Go struct. */
export function decodeMetadata(value: Json): DecodedMetadata {
  const reader = new StructReader();
  const metadata = (reader.read(value, OBJECT_META, undefined) ?? {}) as JsonObject;
  const failures = reader.failures.sort((a, b) => comparePaths(a.path, b.path));
  for (const { path } of failures) delete metadata[String(path[0])];
  const failure = failures.find(({ isFatal }) => isFatal) ?? failures[0];
  return { metadata, unknownFields: reader.unknownFields.sort(comparePaths), failure };
}

/** The server reads keys in sorted order. */
function comparePaths(a: Path, b: Path): number {
  const index = a.findIndex((step, at) => step !== b[at]);
  const [left = "", right = ""] = [a[index], b[index]];
  return typeof left === "number" ? left - Number(right) : compareUtf8(left, String(right));
}

/** The innermost struct being read, and the dotted names of the struct fields that lead into it. */
type Owner = { struct: GoType; field: string; outer: Owner } | undefined;

class StructReader {
  readonly unknownFields: Path[] = [];
  readonly failures: Failure[] = [];
  private readonly path: Path = [];

  /** Gives undefined for null and for what does not fit. */
  read(value: Json, type: GoType, owner: Owner): Json | undefined {
    if (value === null) return undefined;
    switch (type.kind) {
      case "any":
        return value;
      case "string":
      case "boolean":
        return typeof value === type.kind ? value : this.mismatch(value, type, owner);
      case "integer":
        return isInt64(value) ? value : this.mismatch(value, type, owner);
      case "time":
        return typeof value === "string" ? this.time(value) : this.mismatch(value, type, owner);
      case "list":
        if (!Array.isArray(value)) return this.mismatch(value, type, owner);
        return value.map((item, index) => this.element(index, item, type.element, owner));
      case "map":
        return isObject(value) ? this.map(value, type.element, owner) : this.mismatch(value, type, owner);
      case "struct":
        return isObject(value) ? this.struct(value, type, owner) : this.mismatch(value, type, owner);
    }
  }

  private element(step: string | number, value: Json, type: GoType, owner: Owner): Json {
    this.path.push(step);
    const element = this.read(value, type, owner) ?? (type.kind === "struct" ? this.struct({}, type, owner) : "");
    this.path.pop();
    return element;
  }

  private map(value: JsonObject, element: GoType, owner: Owner): JsonObject {
    if (Object.values(value).every((member) => typeof member === "string")) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, member]) => [key, this.element(key, member, element, owner)]),
    );
  }

  private struct(value: JsonObject, type: GoType & { kind: "struct" }, outer: Owner): JsonObject {
    const result: JsonObject = {};
    if (type === OWNER_REFERENCE)
      for (const [name, field] of type.fields) if (field.keep === "always") result[name] = "";
    for (const key of Object.keys(value)) {
      const field = type.fields.get(key);
      this.path.push(key);
      const member = field && this.read(value[key] ?? null, field, { struct: type, field: key, outer });
      if (!field) this.unknownFields.push([...this.path]);
      else if (member !== undefined && (field.keep || !isEmpty(member))) result[key] = member;
      this.path.pop();
    }
    return result;
  }

  private time(value: string): string | undefined {
    const parsed = parseRfc3339(value);
    if ("error" in parsed) return this.fail(parsed.error, true);
    const nanos = parsed.epochNanos;
    const seconds = nanos / 1_000_000_000n - (nanos % 1_000_000_000n < 0n ? 1n : 0n);
    const written = new Date(Number(seconds) * 1000).toISOString().replace(".000", "");
    return written === "0001-01-01T00:00:00Z" ? undefined : written;
  }

  private mismatch(value: Json, type: GoType, owner: Owner): undefined {
    const found = jsonKind(value) + (type.kind === "integer" && typeof value === "number" ? ` ${value}` : "");
    const target = owner ? `struct field ${owner.struct.name.slice("v1.".length)}.${fieldChain(owner)}` : "value";
    return this.fail(`json: cannot unmarshal ${found} into Go ${target} of type ${type.name}`, type.kind === "time");
  }

  private fail(message: string, isFatal: boolean): undefined {
    this.failures.push({ message, path: [...this.path], isFatal });
    return undefined;
  }
}

function fieldChain({ field, outer }: NonNullable<Owner>): string {
  return outer ? `${fieldChain(outer)}.${field}` : field;
}

function isEmpty(value: Json): boolean {
  if (typeof value !== "object" || value === null) return !value;
  return (Array.isArray(value) ? value : Object.keys(value)).length === 0;
}
