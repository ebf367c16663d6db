import { type JsonObject, jsonEqual, jsonSize } from "../core/index.js";
import { type Cluster, type ObjectAddress, requireObject } from "./cluster.js";
import { metadataOf, timestamp, withMetadata } from "./objects.js";
import { present, type ServedResource } from "./resource.js";
import { conflict } from "./status.js";
import { isReleased } from "./writing.js";

/** The finalizers by which a delete tells the garbage collector what to do with an owner's dependents. */
export const ORPHAN = "orphan";
export const FOREGROUND = "foregroundDeletion";
const POLICY_FINALIZERS = { Foreground: FOREGROUND, Background: undefined, Orphan: ORPHAN };

export type PropagationPolicy = keyof typeof POLICY_FINALIZERS;
export const PROPAGATION_POLICIES = Object.keys(POLICY_FINALIZERS);

export interface DeleteOrder {
  preconditions?: { uid?: string; resourceVersion?: string };
  /** Left out, the object's own finalizers decide. */
  propagationPolicy?: PropagationPolicy;
  dryRun?: boolean;
}

export interface Deleted {
  /** The object as it is now stored, or as it last was. */
  stored: JsonObject;
  isGone: boolean;
}

/** Removes an object, or marks it as being deleted if something holds it back. */
export function deleteObject(cluster: Cluster, address: ObjectAddress, order: DeleteOrder = {}): Deleted {
  const { resource } = address;
  resource.traits.requireDeletable?.(address.name ?? "");
  const held = requireObject(address);
  requirePreconditions(resource, held, order);
  const marked = markedForDeletion(resource, held, order);
  if (isReleased(resource, marked)) {
    if (!order.dryRun) cluster.store.remove(resource.collection, held);
    return { stored: held, isGone: true };
  }
  const stored = resource.crdName ? throughRequestVersion(resource, marked) : marked;
  if (order.dryRun || jsonEqual(stored, held)) return { stored, isGone: false };
  cluster.store.put(resource.collection, stored, jsonSize(stored));
  return { stored: requireObject(address), isGone: false };
}

/** A delete reads the object in its own version, as any write does. So it prunes and defaults what it stores. */
function throughRequestVersion(resource: ServedResource, object: JsonObject): JsonObject {
  const { storage } = resource.servedKind();
  const version = storage.resourceOf(resource.apiVersion);
  return version ? storage.write(present(resource, object), version, [], false).stored : object;
}

/** Deletes a kind's objects in one namespace, or in all, and tells whether none is left. */
export function deleteAll(cluster: Cluster, resource: ServedResource, namespace?: string): boolean {
  const outcomes = resource.collection.entriesAt(cluster.store.revision, namespace).map(([, object]) => {
    return deleteObject(cluster, addressOf(resource, object));
  });
  return outcomes.every(({ isGone }) => isGone);
}

export function addressOf(resource: ServedResource, object: JsonObject): ObjectAddress {
  const { namespace, name } = metadataOf(object);
  return { resource, namespace, name };
}

function markedForDeletion(
  { traits }: ServedResource,
  held: JsonObject,
  { propagationPolicy }: DeleteOrder,
): JsonObject {
  const { deletionTimestamp, generation, finalizers = [] } = metadataOf(held);
  if (deletionTimestamp && traits.isHeld?.(held)) return held;
  const wanted = propagationPolicy ? finalizersFor(propagationPolicy, finalizers) : finalizers;
  const marks = {
    deletionTimestamp: deletionTimestamp ?? timestamp(),
    finalizers: wanted.length > 0 ? wanted : undefined,
  };
  if (!deletionTimestamp && traits.beginDeletion) return traits.beginDeletion(withMetadata(held, marks));
  const next = generation && !deletionTimestamp ? generation + 1 : generation;
  return withMetadata(held, { ...marks, deletionGracePeriodSeconds: 0, generation: next });
}

function finalizersFor(policy: PropagationPolicy, finalizers: string[]): string[] {
  const own = POLICY_FINALIZERS[policy];
  const kept = finalizers.filter((name) => name === own || (name !== ORPHAN && name !== FOREGROUND));
  return own && !kept.includes(own) ? [...kept, own] : kept;
}

const PRECONDITIONS = [
  ["uid", "UID", "deleted and then recreated"],
  ["resourceVersion", "ResourceVersion", "modified"],
] as const;

function requirePreconditions(resource: ServedResource, held: JsonObject, { preconditions }: DeleteOrder): void {
  const metadata = metadataOf(held);
  for (const [field, label, cause] of PRECONDITIONS) {
    const [wanted, actual] = [preconditions?.[field], metadata[field]];
    if (wanted === undefined || wanted === actual) continue;
    if (resource.traits.beginDeletion) {
      const why = `Precondition failed: ${label} in precondition: ${wanted}, ${label} in object meta: ${actual}`;
      throw conflict(resource, metadata.name, why);
    }
    const why = `the ${label} in the precondition (${wanted}) does not match the ${label} in record (${actual}). The object might have been ${cause}`;
    throw conflict({ group: resource.group, name: resource.kind }, metadata.name, why);
  }
}
