import { type CrdManifest, isObject, type JsonObject } from "../core/index.js";

/** Gives an object the runner's name prefix and namespace, and for an update the name of what it replaces. */
export function addressed(object: JsonObject, crd: CrdManifest, stored?: JsonObject): JsonObject {
  const written = object.metadata ?? {};
  if (!isObject(written)) return object;
  // In an object that was pasted from a cluster, these two would be preconditions that cannot hold.
  const { uid: _uid, resourceVersion: _resourceVersion, ...kept } = written;
  const metadata: JsonObject = { ...kept, generateName: "test-" };
  if (crd.spec.scope === "Namespaced") metadata.namespace = "default";
  if (isObject(stored?.metadata)) metadata.name = stored.metadata.name ?? null;
  return { ...object, metadata };
}

export function hasStatus(object: JsonObject): boolean {
  return object.status !== undefined && object.status !== null;
}

/** Without the subresource, the status is written with the rest of the object. */
export function needsStatusWrite(object: JsonObject, { spec }: CrdManifest): boolean {
  const version = spec.versions.find(({ name }) => object.apiVersion === `${spec.group}/${name}`);
  return hasStatus(object) && Boolean(version?.subresources?.status);
}

export function withStatusOf(source: JsonObject, stored: JsonObject): JsonObject {
  return { ...stored, status: source.status ?? null };
}
