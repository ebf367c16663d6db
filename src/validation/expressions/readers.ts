import { CelError, Double, Duration, type Outcome, Timestamp, toInt } from "../../cel/index.js";
import { type CrdSchema, valuesOf } from "../../core/index.js";
import {
  decodeBase64,
  type Failure,
  type Instant,
  isFailure,
  parseOpenApiDate,
  parseOpenApiDateTime,
  parseOpenApiDuration,
} from "../../formats/index.js";
import { isInt64 } from "../go/go-value.js";
import type { Behaviours } from "../versions.js";
import { Foreign, goTypeOf, isJsonObject, PreservedValue, type Reader } from "./data.js";
import { KeyedList, SchemaList, SetList } from "./list-values.js";
import { ObjectFields, SchemaMap, SchemaObject } from "./map-values.js";
import { visibleSchema } from "./resource-schema.js";

/** Shows data to rules as its schema says, for one server version. Lists and objects are views, never copies. */
class Readers {
  private readonly bySchema = new WeakMap<CrdSchema, Reader>();

  constructor(readonly has: Behaviours) {}

  readerFor(schema: CrdSchema): Reader {
    const reader = this.bySchema.get(schema) ?? createReader(visibleSchema(schema), this);
    this.bySchema.set(schema, reader);
    return reader;
  }
}

const byVersion = new Map<Behaviours, Readers>();

export function readersOf(has: Behaviours): Readers {
  const readers = byVersion.get(has) ?? new Readers(has);
  byVersion.set(has, readers);
  return readers;
}

function createReader(schema: CrdSchema, readers: Readers): Reader {
  const misfit = (data: unknown, complaint: string): Outcome => {
    if (data !== null) return new CelError(complaint);
    return schema.nullable ? null : new CelError("invalid data, got null for schema with nullable=false");
  };
  const expected = (name: string, data: unknown) =>
    misfit(data, `invalid data, expected ${name}, got ${goTypeOf(data)}`);
  if (schema["x-kubernetes-int-or-string"]) {
    const complaint = "invalid data, expected XIntOrString value to be either a string or integer";
    return (data) => (typeof data === "string" ? data : isInt64(data) ? intOf(data) : misfit(data, complaint));
  }
  switch (schema.type) {
    case "object": {
      const view = objectView(schema, readers);
      const complaint = "invalid data, expected a map for the provided schema with type=object";
      return (data) => (isJsonObject(data) ? view(data) : misfit(data, complaint));
    }
    case "array": {
      const view = listView(schema, readers);
      const complaint = "invalid data, expected an array for the provided schema with type=array";
      return (data) => (Array.isArray(data) ? view(data) : misfit(data, complaint));
    }
    case "string": {
      const parse = stringParser(schema.format);
      return (data) => (typeof data !== "string" ? expected("string", data) : parse ? parse(data) : data);
    }
    case "integer":
      return (data) => (isInt64(data) ? intOf(data) : expected("int", data));
    case "number":
      return (data) => {
        if (typeof data === "number" || typeof data === "bigint") return new Double(Number(data));
        return data instanceof Foreign && data.value instanceof Double ? data.value : expected("float", data);
      };
    case "boolean":
      return (data) => (typeof data === "boolean" ? data : expected("bool", data));
    default:
      return (data) =>
        data !== null && schema["x-kubernetes-preserve-unknown-fields"]
          ? new PreservedValue(data)
          : misfit(data, UNTYPED);
  }
}

const UNTYPED =
  "invalid type, expected object, array, number, integer, boolean or string, or no type with " +
  "x-kubernetes-int-or-string or x-kubernetes-preserve-unknown-fields is true, got ";

function intOf(data: number | bigint): number | bigint {
  return typeof data === "bigint" ? toInt(data) : data + 0;
}

function objectView(schema: CrdSchema, readers: Readers): (data: Record<string, unknown>) => Outcome {
  const values = valuesOf(schema);
  if (values && !Object.keys(schema.properties ?? {}).length) {
    const read = readers.readerFor(values);
    return (data) => new SchemaMap(data, read);
  }
  const fields = new ObjectFields(
    schema.properties ?? {},
    (property) => readers.readerFor(property),
    readers.has.celNullPropertiesEqual,
  );
  return (data) => new SchemaObject(data, fields);
}

function listView(schema: CrdSchema, readers: Readers): (items: unknown[]) => Outcome {
  if (!schema.items) return () => new CelError("invalid array type, expected Items with a non-empty Schema");
  const read = readers.readerFor(schema.items);
  const keys = schema["x-kubernetes-list-map-keys"] ?? [];
  switch (schema["x-kubernetes-list-type"]) {
    case "set":
      return (items) => new SetList(items, read);
    case "map":
      return (items) => new KeyedList(items, read, keys);
    default:
      return (items) => new SchemaList(items, read);
  }
}

function timeParser(format: string, parse: (text: string) => Instant | Failure): (text: string) => Outcome {
  return (text) => {
    const instant = parse(text);
    if (isFailure(instant)) return new CelError(`Invalid ${format} formatted string ${text}: ${instant.error}`);
    return new Timestamp(instant.epochNanos, instant.offsetSeconds);
  };
}

function parseDuration(text: string): Outcome {
  const nanos = parseOpenApiDuration(text);
  if (nanos === undefined) return new CelError(`Invalid duration ${text}: unable to parse ${text} as duration`);
  return new Duration(nanos);
}

function parseBytes(text: string): Outcome {
  const bytes = decodeBase64(text, "url");
  return bytes instanceof Uint8Array ? bytes : new CelError(`Invalid byte formatted string ${text}: ${bytes.error}`);
}

function stringParser(format: string | undefined): ((text: string) => Outcome) | undefined {
  if (format === "date") return timeParser(format, parseOpenApiDate);
  if (format === "date-time") return timeParser(format, parseOpenApiDateTime);
  if (format === "duration") return parseDuration;
  return format === "byte" ? parseBytes : undefined;
}
