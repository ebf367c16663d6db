import type { FieldError } from "../../core/index.js";
import { formatPath, getOwn, isObject, type Json, type JsonObject, type Path, setOwn } from "../../core/index.js";
import { decodeBase64, isFailure, parseRfc3339 } from "../../formats/index.js";
import { BYTE_LIST, type GoStruct, type GoType, SCHEMA, SCHEMAS, STRINGS } from "./go-types.js";
import { jsonKind } from "./go-value.js";
import { DecodeError } from "./wire-value.js";

export interface Decoded<T> {
  value: T;
  unknownFields: Path[];
}

/** Reads JSON into a Go type. Throws `DecodeError` with Go's words for a value of the wrong type. */
export function decode<T>(body: Json, type: GoStruct): Decoded<T> {
  const decoder = new Decoder([]);
  return { value: decoder.readAll(body, type) as T, unknownFields: decoder.unknownFields };
}

const ZERO = { string: "", bool: false, int: 0, float: 0 } as const;

class Decoder {
  readonly unknownFields: Path[] = [];
  private firstMismatch: DecodeError | undefined;
  /** Go places a mismatch by the innermost struct and the fields that lead to it, without keys or indexes. */
  private owner = "";
  private readonly fieldNames: string[] = [];

  /** `outer` is set for a type that decodes itself. Go then names the outer field, and overlooks unknown ones. */
  constructor(
    private readonly path: Path,
    private readonly outer?: Decoder,
  ) {}

  readAll(value: Json, type: GoType): Json {
    const result = this.read(value, type);
    if (this.firstMismatch) throw this.firstMismatch;
    return result;
  }

  private read(value: Json, type: GoType): Json {
    if (value === null) return zeroOf(type);
    switch (type.kind) {
      case "json":
        return value;
      case "pointer":
        return this.read(value, type.element);
      case "string":
        return typeof value === "string" ? value : this.mismatch(value, type);
      case "bool":
        return typeof value === "boolean" ? value : this.mismatch(value, type);
      case "float":
        return isNumber(value) ? value : this.mismatch(value, type);
      case "int":
        if (!isNumber(value)) return this.mismatch(value, type);
        return fits(value, type.min, type.max) ? value : this.mismatch(value, type, `number ${value}`);
      case "slice":
        if (!Array.isArray(value)) return this.mismatch(value, type);
        return value.map((item, index) => this.readMember(index, item, type.element));
      case "map":
        return isObject(value) ? this.readMap(value, type.element) : this.mismatch(value, type);
      case "struct":
        return isObject(value) ? this.readStruct(value, type) : this.mismatch(value, type);
      case "bytes":
        return this.readBytes(value);
      case "time":
        return this.readTime(value);
      case "schemaOrBool":
        if (typeof value === "boolean") return value;
        if (!isObject(value)) throw new DecodeError("boolean or JSON schema expected", [...this.path]);
        return this.readApart(value, SCHEMA);
      case "schemaOrList":
      case "schemaOrNames":
        if (isObject(value)) return this.readApart(value, SCHEMA);
        return Array.isArray(value) ? this.readApart(value, type.kind === "schemaOrList" ? SCHEMAS : STRINGS) : [];
    }
  }

  private readMember(step: string | number, value: Json, type: GoType): Json {
    this.path.push(step);
    const member = this.read(value, type);
    this.path.pop();
    return member;
  }

  private readMap(object: JsonObject, element: GoType): JsonObject {
    const result: JsonObject = {};
    for (const [key, value] of Object.entries(object)) setOwn(result, key, this.readMember(key, value, element));
    return result;
  }

  private readStruct(object: JsonObject, type: GoStruct): JsonObject {
    const result: JsonObject = {};
    const outerOwner = this.owner;
    for (const [key, value] of Object.entries(object)) {
      const field = getOwn(type.fields, key);
      if (!field) this.unknownFields.push([...this.path, key]);
      if (!field || value === null) continue;
      this.owner = type.name;
      this.fieldNames.push(key);
      const member = this.readMember(key, value, field);
      this.fieldNames.pop();
      if (member !== zeroOf(field)) result[key] = member;
    }
    this.owner = outerOwner;
    return result;
  }

  private readApart(value: Json, type: GoType): Json {
    return new Decoder(this.path, this.outer ?? this).readAll(value, type);
  }

  private readBytes(value: Json): Json {
    if (typeof value !== "string") return this.read(value, BYTE_LIST);
    const bytes = decodeBase64(value);
    if (isFailure(bytes)) this.firstMismatch ??= new DecodeError(bytes.error, [...this.path]);
    return value;
  }

  private readTime(value: Json): Json {
    const time = parseRfc3339(this.readApart(value, { kind: "string", name: "string" }) as string);
    if (isFailure(time)) throw new DecodeError(time.error, [...this.path]);
    return value;
  }

  /** Go reads on after a mismatch, and reports the first unless a worse error follows. */
  private mismatch(value: Json, type: GoType, found = jsonKind(value)): null {
    const { owner, fieldNames } = this.outer ?? this;
    const target = owner ? `struct field ${[owner.replace("v1.", ""), ...fieldNames].join(".")}` : "value";
    const message = `json: cannot unmarshal ${found} into Go ${target} of type ${type.name}`;
    this.firstMismatch ??= new DecodeError(message, [...this.path]);
    return null;
  }
}

function zeroOf(type: GoType): Json {
  if (type.kind === "struct") return {};
  if (type.kind === "schemaOrNames") return [];
  return getOwn<Json>(ZERO, type.kind) ?? null;
}

function isNumber(value: Json): value is number | bigint {
  return typeof value === "number" || typeof value === "bigint";
}

function fits(value: number | bigint, min: bigint, max: bigint): boolean {
  return (typeof value === "bigint" || Number.isInteger(value)) && value >= min && value <= max;
}

/** The server gives no causes for a request that it cannot read, so we supply one. */
export function decodeFailure({ message, path }: DecodeError): FieldError {
  return { field: formatPath(path) || "<nil>", reason: "FieldValueInvalid", message, path };
}
