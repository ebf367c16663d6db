// What a server does around the write path: it finds the stored object, and keeps the result.
import { randomInt, randomUUID } from "node:crypto";
import { type Json, type JsonObject, jsonEqual, jsonSize, valueAt } from "../core/index.js";
import { quote } from "../formats/index.js";
import { read, write } from "../merge/index.js";
import type { WriteOutcome, WriteRequest } from "../validation/index.js";
import { type Cluster, findObject, type ObjectAddress } from "./cluster.js";
import { metadataOf, timestamp, withMetadata } from "./objects.js";
import type { ServedResource } from "./resource.js";
import { detailsOf, forbidden, notFound, qualifiedName, refusal, StatusError, unexplained } from "./status.js";

/** etcd's limit, and the higher one of the server's client for it, which is met first. */
const MAX_STORED_BYTES = 1.5 * 1024 * 1024;
const MAX_SENT_BYTES = 2 * 1024 * 1024;
/** No vowels, so that a generated name spells no word. */
const SUFFIX_LETTERS = "bcdfghjklmnpqrstvwxz2456789";
const NAME_ATTEMPTS = 8;

export interface WriteOrder extends Omit<WriteRequest, "url" | "subresource"> {
  subresource?: string;
  dryRun?: boolean;
  warn?(message: string): void;
}

export interface Written {
  object: JsonObject;
  created: boolean;
}

/** Creates, replaces, patches or applies. Throws a `StatusError` if the write is refused. */
export function writeObject(cluster: Cluster, address: ObjectAddress, order: WriteOrder): Written {
  const { resource } = address;
  const held = order.verb === "create" ? undefined : findObject(address);
  const outcome = held ? runWritePath(address, order, held) : runWithFreeName(address, order);
  // Admission comes after decoding, and before validation.
  if (!held && (outcome.ok || outcome.code === 422)) requireCreatable(cluster, address, order);
  for (const { message } of outcome.warnings) order.warn?.(message);
  if (!outcome.ok) throw new StatusError(outcome);
  resource.traits.requireServed?.(outcome.object);

  let { object, stored } = outcome;
  stored = resource.traits.alias?.toStored(stored) ?? stored;
  const stamp = (fields: object) => {
    [object, stored] = [withMetadata(object, fields), withMetadata(stored, fields)];
  };
  if (!held) {
    requireNameFree(address, metadataOf(stored).name, order);
    stamp({ uid: randomUUID(), creationTimestamp: timestamp() });
  }
  if (order.dryRun || jsonEqual(stored, held)) return { object, created: !held };

  if (held && isReleased(resource, stored)) cluster.store.remove(resource.collection, held);
  else {
    let bytes = jsonSize(stored);
    // The server would sooner lose track of the managers than refuse the write.
    if (bytes > MAX_STORED_BYTES && order.verb !== "apply") {
      stamp({ managedFields: undefined });
      bytes = jsonSize(stored);
    }
    requireStorable(bytes);
    object = withMetadata(object, { resourceVersion: cluster.store.put(resource.collection, stored, bytes) });
  }
  return { object, created: !held };
}

/** A merge patch by one of the server's own controllers. */
export function patchAs(
  fieldManager: string,
  cluster: Cluster,
  address: ObjectAddress,
  body: Json,
  subresource?: string,
): void {
  writeObject(cluster, address, { verb: "mergePatch", body, fieldManager, subresource });
}

/** It is being deleted, and nothing holds it back any more. */
export function isReleased({ traits }: ServedResource, object: JsonObject): boolean {
  const { deletionTimestamp, finalizers = [] } = metadataOf(object);
  return deletionTimestamp !== undefined && finalizers.length === 0 && !traits.isHeld?.(object);
}

function runWritePath(
  { resource, namespace, name }: ObjectAddress,
  order: WriteOrder,
  held?: JsonObject,
): WriteOutcome {
  const { subresource } = order;
  const request: WriteRequest = {
    ...order,
    url: { apiVersion: resource.apiVersion, namespace, name },
    subresource: subresource === "status" || subresource === "scale" ? subresource : undefined,
    size: 0,
    now: timestamp(),
  };
  return write(resource.servedKind(subresource), request, held && (resource.traits.alias?.fromStored(held) ?? held));
}

/** A generated name that is taken is drawn again. */
function runWithFreeName(address: ObjectAddress, order: WriteOrder): WriteOutcome {
  if (order.verb !== "create" || nameIn(order.body, "name")) return runWritePath(address, order);
  for (let attempt = 1; ; attempt++) {
    const nameSuffix = Array.from({ length: 5 }, () => SUFFIX_LETTERS[randomInt(SUFFIX_LETTERS.length)]).join("");
    const outcome = runWritePath(address, { ...order, nameSuffix });
    const isTaken = outcome.ok && findObject({ ...address, name: metadataOf(outcome.stored).name });
    if (!isTaken || attempt === NAME_ATTEMPTS) return outcome;
  }
}

function nameIn(body: unknown, field: "name" | "generateName"): string {
  return String(valueAt(body as Json, ["metadata", field]) ?? "");
}

function requireCreatable(cluster: Cluster, { resource, namespace }: ObjectAddress, { verb, body }: WriteOrder): void {
  const name = nameIn(body, "name") || nameIn(body, "generateName") || "Unknown";
  const crd = resource.crdName && findObject({ resource: cluster.definitions, name: resource.crdName });
  if (crd && metadataOf(crd).deletionTimestamp) {
    const why = "create not allowed while custom resource definition is terminating";
    if (cluster.version.has.terminatingCrdForbids) throw forbidden(resource, name, why);
    if (verb === "create") throw refusal(405, "MethodNotAllowed", why, detailsOf(resource));
  }
  if (!namespace) return;
  const home = findObject({ resource: cluster.namespaces, name: namespace });
  if (!home) throw notFound(cluster.namespaces, namespace);
  if (valueAt(home, ["status", "phase"]) === "Terminating") {
    const cause = {
      reason: "NamespaceTerminating",
      message: `namespace ${namespace} is being terminated`,
      field: "metadata.namespace",
    };
    throw forbidden(
      resource,
      name,
      `unable to create new content in namespace ${namespace} because it is being terminated`,
      [cause],
    );
  }
}

function requireNameFree({ resource, namespace }: ObjectAddress, name: string, { dryRun }: WriteOrder): void {
  const other = findObject({ resource, namespace, name });
  if (!other) return;
  // A dry run looks for the other object by reading it, and takes any failure for its absence.
  if (dryRun && !read(resource.servedKind(), other, resource.apiVersion).ok) return;
  const preface = metadataOf(other).deletionTimestamp ? "object is being deleted: " : "";
  const message = `${preface}${qualifiedName(resource)} ${quote(name)} already exists`;
  throw refusal(409, "AlreadyExists", message, detailsOf(resource, name));
}

function requireStorable(bytes: number): void {
  if (bytes > MAX_SENT_BYTES) {
    throw unexplained(
      `rpc error: code = ResourceExhausted desc = trying to send message larger than max (${bytes} vs. ${MAX_SENT_BYTES})`,
    );
  }
  if (bytes > MAX_STORED_BYTES) throw unexplained("etcdserver: request is too large");
}
