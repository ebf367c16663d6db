import type { JsonObject } from "../core/index.js";
import type { ApiResource } from "../kubernetes/index.js";
import { read } from "../merge/index.js";
import type { ServedKind } from "../validation/index.js";
import { StatusError } from "./status.js";
import type { Collection } from "./store.js";
import type { Column } from "./tables/columns.js";

/** What a kind does, outside the write path, that not all kinds do. */
export interface Traits {
  columns?: Column[];
  /** What a field selector may name besides the name and namespace, and how each is read. */
  fields?: Record<string, (object: JsonObject) => string>;
  /** Throws if the object would ask for something that this server does not do. */
  requireServed?(object: JsonObject): void;
  /** Throws if the object of this name must stay. */
  requireDeletable?(name: string): void;
  /** With this, the first delete only marks an object. It is given one that has its `deletionTimestamp`. */
  beginDeletion?(object: JsonObject): JsonObject;
  /** Something besides `metadata.finalizers` keeps the object from going. */
  isHeld?(object: JsonObject): boolean;
  /** A delete answers with the object, and not with a Status. */
  returnsDeleted?: boolean;
  /** The version that a real server stores it in, if that is another. Only discovery tells. */
  storedAs?: string;
  /** For a kind that shares the objects of another, under other field names. */
  alias?: { toStored(object: JsonObject): JsonObject; fromStored(object: JsonObject): JsonObject };
}

/** A kind in one version, as the server offers it. `name` is its plural. */
export interface ServedResource extends ApiResource {
  group: string;
  version: string;
  apiVersion: string;
  listKind: string;
  subresources: ApiResource[];
  /** The name of its CRD. Kubernetes' own kinds have none. */
  crdName?: string;
  collection: Collection;
  traits: Traits;
  /** What the write path needs, made at the first call. */
  servedKind(subresource?: string): ServedKind;
}

/** A stored object as a client reads it: in the resource's version, with today's defaults. */
export function present(resource: ServedResource, stored: JsonObject, subresource?: string): JsonObject {
  const object = resource.traits.alias?.fromStored(stored) ?? stored;
  const outcome = read(
    resource.servedKind(),
    object,
    resource.apiVersion,
    subresource === "scale" ? subresource : undefined,
  );
  if (!outcome.ok) throw new StatusError(outcome);
  return outcome.object;
}
