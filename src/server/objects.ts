import type { JsonObject, OwnerReference } from "../core/index.js";

/** The metadata of an object that has been admitted. */
export interface StoredMetadata {
  name: string;
  namespace?: string;
  uid: string;
  resourceVersion: string;
  creationTimestamp: string;
  generation?: number;
  deletionTimestamp?: string;
  deletionGracePeriodSeconds?: number;
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
  finalizers?: string[];
  ownerReferences?: OwnerReference[];
  managedFields?: JsonObject[];
}

export function metadataOf(object: JsonObject): StoredMetadata {
  return object.metadata as unknown as StoredMetadata;
}

/** A copy with other metadata, where `undefined` removes a field. Stored objects are shared, and never changed. */
export function withMetadata(object: JsonObject, changes: Partial<StoredMetadata>): JsonObject {
  const entries = Object.entries({ ...metadataOf(object), ...changes });
  return { ...object, metadata: Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as JsonObject };
}

/** The present time, as metadata holds it. */
export function timestamp(): string {
  return `${new Date().toISOString().slice(0, 19)}Z`;
}
