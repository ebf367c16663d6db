import { isObject, type Json, type JsonObject, jsonEqual, valueAt, type Warning } from "../core/index.js";
import {
  type Accepted,
  answer,
  checkResourceVersion,
  checkSize,
  checkUid,
  conflict,
  decodeMetadata,
  dropRepeatedOwners,
  type Exchange,
  invalid,
  metadataOf,
  notFound,
  objectIn,
  Place,
  Refusal,
  type Refused,
  requestSize,
  type ServedKind,
  subjectOf,
  type WriteOutcome,
  type WriteRequest,
} from "../validation/index.js";
import { compareManagers, type Manager } from "./ownership/managers.js";
import { applied, managedFieldsOf, patched, setManagedFields, tracked } from "./revise.js";
import { readScale, scaleOf, scaleTarget } from "./scale/scale.js";
import { scaled } from "./scale/scaled.js";
import { resourceTarget, type Target } from "./target.js";

/** The server's answer to a write, given what it stores under that name. It changes neither argument. */
export function write(kind: ServedKind, request: WriteRequest, stored?: JsonObject): WriteOutcome {
  const apiVersion = () => {
    const followsStored = request.verb.endsWith("Patch") || request.subresource === "scale";
    if (request.url) return request.url.apiVersion;
    return followsStored
      ? (stored?.apiVersion ?? kind.storage.resources[0]?.apiVersion)
      : objectIn(request.body).apiVersion;
  };
  return answer(kind, request, apiVersion, (exchange) => {
    checkRequest(exchange);
    if (request.verb === "create") return create(exchange);
    return request.subresource === "scale" ? changeScale(exchange, stored) : change(exchange, stored);
  });
}

/** The server's answer to a GET of an object that it stores, or of its Scale. */
export function read(
  kind: ServedKind,
  stored: JsonObject,
  apiVersion: string,
  subresource?: "scale",
): { ok: true; object: JsonObject; warnings: Warning[] } | Refused {
  const steps = (exchange: Exchange) => {
    const object = exchange.read(stored);
    return {
      ok: true as const,
      object: subresource ? readScale(exchange, object) : object,
      warnings: exchange.review.warnings,
    };
  };
  return answer(kind, { verb: "update", body: stored, subresource }, () => apiVersion, steps);
}

function checkRequest(exchange: Exchange): void {
  const { kind, request, review } = exchange;
  const { verb, body, size, fieldManager } = request;
  if (verb === "strategicMergePatch" && !kind.rules) {
    const accepted = "application/json-patch+json, application/merge-patch+json, application/apply-patch+yaml";
    throw new Refusal(
      415,
      `the body of the request was in an unknown format - accepted media types include: ${accepted}`,
    );
  }
  const lacksNamespace = kind.crd.spec.scope === "Namespaced" && !valueAt(body as Json, ["metadata", "namespace"]);
  const addedNamespace = lacksNamespace && !request.url && !verb.endsWith("Patch") ? "default" : undefined;
  checkSize(size ?? requestSize(exchange.body, addedNamespace), review.warnings);
  if (verb === "apply" && !fieldManager) {
    const cause = review.make.required(Place.root.child("fieldManager"), "is required for apply patch");
    throw invalid({ group: "meta.k8s.io", kind: "PatchOptions", name: "" }, [{ ...cause, path: [] }]);
  }
}

function create(exchange: Exchange): Accepted {
  const { url, dryRun } = exchange.request;
  const object = exchange.decode();
  exchange.settleNamespace(object, url?.namespace);
  const { resourceVersion } = metadataOf(object);
  const admitted = exchange.admit(tracked(exchange, resourceTarget(exchange), undefined, object), undefined);
  // A client that works out the URL also leaves the version out.
  if (url && !dryRun && Number(resourceVersion) > 0)
    throw new Refusal(500, "resourceVersion should not be set on objects to be created");
  return exchange.store(admitted, true);
}

function change(exchange: Exchange, stored: JsonObject | undefined): Accepted {
  const { verb, subresource } = exchange.request;
  const target = resourceTarget(exchange);
  const sent = verb === "update" ? target.decodeBody() : undefined;
  const old = stored === undefined ? undefined : exchange.read(stored);
  if (sent) exchange.locate(sent, old);
  const mayCreate = verb === "apply" || (verb === "update" && exchange.kind.rules?.allowsCreateOnUpdate);
  if (!old && (subresource || !mayCreate)) refuseMissing(exchange, sent);

  const object = revise(exchange, target, old, sent);
  if (old) checkResourceVersion(exchange, object, old);
  if (verb === "apply") return commit(exchange, admitApplied(exchange, object, old), old, false);
  return commit(exchange, exchange.admit(object, old), old, true);
}

function changeScale(exchange: Exchange, stored: JsonObject | undefined): Accepted {
  const target = scaleTarget(exchange);
  const sent = exchange.request.verb === "update" ? target.decodeBody() : undefined;
  const old = stored === undefined ? undefined : exchange.read(stored);
  if (sent) exchange.locate(sent, old);
  if (!old) refuseMissing(exchange, sent);

  const object = scaled(exchange, old, (scale) => revise(exchange, target, scale, sent));
  checkResourceVersion(exchange, object, old);
  const accepted = commit(exchange, exchange.admit(object, old), old, false);
  return { ...accepted, object: scaleOf(exchange, accepted.object) };
}

function subjectIn({ kind, request }: Exchange) {
  return subjectOf(kind.crd, request.url?.name ?? String(valueAt(request.body as Json, ["metadata", "name"]) ?? ""));
}

function refuseMissing(exchange: Exchange, sent: JsonObject | undefined): never {
  if (sent && !exchange.review.has.goneBeforeUidCheck) checkUid(exchange, sent, undefined);
  throw notFound(subjectIn(exchange));
}

/** The object that a request asks for, with its owners. `sent` is the decoded body of an update. */
function revise(
  exchange: Exchange,
  target: Target,
  live: JsonObject | undefined,
  sent: JsonObject | undefined,
): JsonObject {
  if (sent) {
    checkUid(exchange, sent, live);
    return tracked(exchange, target, live, sent);
  }
  const object =
    live && exchange.request.verb !== "apply" ? patched(exchange, target, live) : applied(exchange, target, live);
  const metadata = metadataOf(object);
  if (!live && metadata.uid) {
    const detail = `uid mismatch: the provided object specified uid ${metadata.uid}, and no existing object was found`;
    throw conflict(subjectIn(exchange), ["metadata", "uid"], detail);
  }
  exchange.locate(object, live);
  if (exchange.request.verb !== "apply") dropRepeatedOwners(exchange.review, metadata);
  return object;
}

/**
 * Applied metadata is checked as Go reads it, but keeps its empty lists and maps. A rule that compares whole
 * objects sees them, and they are stored, so that the next write has something to change too.
 */
function admitApplied(exchange: Exchange, object: JsonObject, old: JsonObject | undefined): JsonObject {
  const asApplied = object.metadata as JsonObject;
  const keepsEmpties = !exchange.request.subresource && !exchange.kind.rules;
  const empties = Object.entries({ labels: {}, annotations: {}, finalizers: [], ownerReferences: [] }).filter(
    ([key]) => keepsEmpties && key in asApplied,
  );
  const metadata = { ...Object.fromEntries(empties), ...decodeMetadata(asApplied).metadata };
  const admitted = exchange.admit({ ...object, metadata }, old);
  for (const [key, empty] of empties) (admitted.metadata as JsonObject)[key] = asApplied[key] ?? empty;
  return admitted;
}

function commit(exchange: Exchange, admitted: JsonObject, old: JsonObject | undefined, isDecoded: boolean): Accepted {
  if (old && differsOnlyInTimes(admitted, old)) setManagedFields(admitted, managedFieldsOf(old));
  return exchange.store(admitted, !old, isDecoded);
}

/**
 * New times in `managedFields` are no reason to store an object again. A real server does store it when they put the
 * entries in another order, but that depends on the second in which a request arrives, and our answers should not.
 */
function differsOnlyInTimes(object: JsonObject, old: JsonObject): boolean {
  const timeless = (each: JsonObject) => {
    const entries = (managedFieldsOf(each) ?? []) as unknown as Manager[];
    const managedFields = entries
      .map((entry) => ({ ...entry, time: entry.time && "any" }))
      .sort(compareManagers)
      .map((entry) => ({ ...entry, time: undefined }));
    return { ...each, metadata: { ...(isObject(each.metadata) ? each.metadata : {}), managedFields } };
  };
  return metadataOf(object).generation === metadataOf(old).generation && jsonEqual(timeless(object), timeless(old));
}
