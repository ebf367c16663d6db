import { getOwn, isObject, type Json, type JsonObject, jsonEqual, setOwn } from "../core/index.js";
import {
  type Decoded,
  DecodeError,
  decodeObject,
  decodeValue,
  type Exchange,
  Refusal,
  type Resource,
  type SchemaNode,
} from "../validation/index.js";
import { describeObject, type View, type Writer } from "./ownership/ledger.js";
import { Shape } from "./ownership/shape.js";

/** What a request writes to: the resource itself, or its Scale. */
export interface Target {
  readonly kind: string;
  readonly writer: Writer;
  /** What a new object is compared with. */
  readonly blank: JsonObject;
  /** The object that a create or an update sends. */
  decodeBody(): JsonObject;
  /** Copies a patched object as its decoder reads it. */
  decode(patched: JsonObject): Decoded<JsonObject>;
  /** Copies the result of an apply, and fills in its defaults. */
  complete(applied: JsonObject, live: JsonObject): JsonObject;
}

const shapes = new WeakMap<Resource, Shape>();

export function shapeOf(resource: Resource): Shape {
  const shape = shapes.get(resource) ?? new Shape(resource.version.schema?.openAPIV3Schema ?? {}, false, true);
  shapes.set(resource, shape);
  return shape;
}

export function resourceTarget(exchange: Exchange): Target {
  const { kind, resource, request, review } = exchange;
  return {
    kind: resource.kind,
    blank: { ...kind.rules?.zero, apiVersion: resource.apiVersion, kind: resource.kind },
    writer: {
      manager: request.fieldManager ?? "",
      apiVersion: resource.apiVersion,
      subresource: request.subresource,
      time: request.now,
      shape: shapeOf(resource),
      unowned: unownedBy(exchange),
      has: review.has,
      convert: (object, apiVersion) => viewIn(exchange, object, apiVersion),
    },
    decodeBody: () => exchange.decode(),
    decode: (patched) => decodeObject(exchange, patched),
    // An apply that changes nothing fills in no defaults. That shows in a version that is not the stored one.
    complete: (applied, live) =>
      kind.rules
        ? completeWith(() => decodeObject(exchange, applied), applied)
        : {
            ...(jsonEqual(applied, live) ? applied : defaulted(applied, resource.root)),
            metadata: { ...(applied.metadata as JsonObject) },
          },
  };
}

function unownedBy({ kind, resource, request, review }: Exchange): string[] {
  if (request.subresource !== "status") return resource.hasStatus ? ["status"] : [];
  return review.has.statusOwnsNoMetadata && !kind.rules ? ["spec", "metadata"] : ["spec"];
}

function viewIn({ kind, review }: Exchange, object: JsonObject, apiVersion: string): View | undefined {
  const resource = kind.storage.resourceOf(apiVersion);
  if (resource) return { object: kind.storage.convert(object, resource, review.warnings), shape: shapeOf(resource) };
  if (kind.rules) return undefined;
  throw new Refusal(500, `request to convert CR to an invalid group/version: ${apiVersion}`);
}

/** Reads the result of an apply into a Go type. */
export function completeWith(decode: () => Decoded<JsonObject>, applied: JsonObject): JsonObject {
  try {
    return decode().value;
  } catch (error) {
    if (!(error instanceof DecodeError)) throw error;
    throw new Refusal(
      500,
      `failed to convert new object (${describeObject(applied)}) to proper version: ${error.message}`,
    );
  }
}

/** Unlike a decoded object, an applied one is checked with its nulls and unknown fields still in it. */
function defaulted(object: JsonObject, node: SchemaNode): JsonObject {
  const copy: JsonObject = {};
  for (const key in object) {
    setOwn(copy, key, defaultedValue(object[key] as Json, node.member(key)));
  }
  for (const [key, property] of node.defaultedProperties)
    if (getOwn(copy, key) === undefined) setOwn(copy, key, defaultedValue(property.default as Json, property));
  return copy;
}

function defaultedValue(value: Json, node: SchemaNode | undefined): Json {
  if (typeof value !== "object" || !node) return value;
  if (value === null) return node.nullable || node.default === undefined ? null : decodeValue(node.default, node).value;
  return isObject(value) ? defaulted(value, node) : value.map((item) => defaultedValue(item, node.items));
}
