import { isObject, type Json, type JsonObject } from "../../core/index.js";
import { quote } from "../../formats/index.js";
import { DecodeError, toWireValue } from "../go/wire-value.js";
import { dropRepeatedOwners } from "../passes/owner-references.js";
import { Review } from "../passes/review.js";
import { deliveredWarnings } from "../passes/warnings.js";
import { admitCreate, admitStatusUpdate, admitUpdate, metadataOf, setMember } from "./admission.js";
import { decodeBody } from "./body.js";
import type { Write } from "./kind-rules.js";
import { badRequest, invalid, notServed, Refusal } from "./refusal.js";
import type { Resource } from "./resource.js";
import { namingCrd, type ServedKind } from "./served-kind.js";
import type { Accepted, Refused, WriteRequest } from "./write-request.js";

/** Routes a request, takes its steps, and turns a refusal by any of them into the answer. */
export function answer<Answer>(
  kind: ServedKind,
  request: WriteRequest,
  apiVersion: () => Json | undefined,
  steps: (exchange: Exchange) => Answer,
): Answer | Refused {
  const review = new Review(kind.server.has, kind.observer);
  try {
    const resource = route(kind, request, apiVersion());
    const message = resource.deprecationWarning;
    if (message) review.warnings.push({ reason: "Deprecated", message, path: ["apiVersion"] });
    return steps(new Exchange(kind, request, resource, review));
  } catch (error) {
    const refusal = error instanceof DecodeError ? badRequest(error.path, error.message) : error;
    if (!(refusal instanceof Refusal)) throw namingCrd(kind.crd, error);
    const { code, reason, message, details, errors } = refusal;
    const warnings = deliveredWarnings(review.warnings);
    return { ok: false, code, reason, message, ...(details && { details }), errors, warnings };
  }
}

export function objectIn(body: unknown): JsonObject {
  if (!isObject(body)) throw badRequest([], "the request's body must be an object");
  return body;
}

function route({ crd, storage }: ServedKind, { subresource }: WriteRequest, apiVersion: Json | undefined): Resource {
  const { kind } = crd.spec.names;
  const resource = storage.resourceOf(apiVersion);
  if (!resource?.version.served) {
    const served = storage.resources.filter(({ version }) => version.served).map((other) => other.apiVersion);
    const choices = `${kind} is served as ${served.join(", ") || "no version"}`;
    if (typeof apiVersion !== "string" || !apiVersion)
      throw badRequest(["apiVersion"], `apiVersion is not set: ${choices}`);
    throw notServed(["apiVersion"], `${quote(apiVersion)} is not served: ${choices}`);
  }
  if (subresource && !(subresource === "status" ? resource.hasStatus : subresource === "scale" && resource.scale)) {
    throw notServed([subresource], `${resource.apiVersion} ${kind} has no ${subresource} subresource`);
  }
  return resource;
}

/** One request on its way through the server. Each method is a step, and throws a `Refusal` to end the request. */
export class Exchange {
  /** What is kept of an old object from another version lacks this version's defaults. */
  private hasConvertedOld = false;
  private copy: Json | undefined = undefined;

  constructor(
    readonly kind: ServedKind,
    readonly request: WriteRequest,
    readonly resource: Resource,
    readonly review: Review,
  ) {}

  /** A copy of the body, as its JSON would be read. */
  get body(): Json {
    this.copy ??= toWireValue(this.request.body);
    return this.copy;
  }

  /** The object that a create or an update sends. */
  decode(): JsonObject {
    const object = decodeBody(this, objectIn(this.request.body));
    dropRepeatedOwners(this.review, metadataOf(object));
    return object;
  }

  /** A copy of the stored object, in the request's version. */
  read(stored: unknown): JsonObject {
    if (!isObject(stored)) throw badRequest([], "the old object must be an object");
    let old: JsonObject;
    try {
      old = this.kind.storage.read(stored, this.resource, this.review.warnings);
    } catch (error) {
      throw error instanceof DecodeError ? badRequest([], `the old object cannot be read: ${error.message}`) : error;
    }
    this.hasConvertedOld = stored.apiVersion !== old.apiVersion;
    old.kind = this.resource.kind;
    if (!this.kind.rules) metadataOf(old).generation ??= 1;
    this.settleNamespace(old, undefined);
    return old;
  }

  /** Puts an object in the URL's namespace, unless it names another. With no URL, it may name any. */
  settleNamespace(object: JsonObject, expected: string | undefined): void {
    const metadata = metadataOf(object);
    if (this.kind.crd.spec.scope !== "Namespaced") setMember(metadata as JsonObject, "namespace", undefined);
    else if (!metadata.namespace) metadata.namespace = expected ?? this.request.url?.namespace ?? "default";
    else if (expected !== undefined && metadata.namespace !== expected) {
      const message = "the namespace of the provided object does not match the namespace sent on the request";
      throw badRequest(["metadata", "namespace"], message);
    }
  }

  /** Checks that an object is the one that the URL names. With no URL, the stored object stands for it. */
  locate(object: JsonObject, old: JsonObject | undefined): void {
    const metadata = metadataOf(object);
    const { name = "", namespace } = this.request.url ?? metadataOf(old ?? object);
    this.settleNamespace(object, namespace);
    if (metadata.name && metadata.name === name) return;
    const message = metadata.name
      ? `the name of the object (${metadata.name}) does not match the name on the URL (${name})`
      : `the name of the object (${name} based on URL) was undeterminable: name must be provided`;
    throw badRequest(["metadata", "name"], message);
  }

  /** Prepares and checks an object, which it may change. Without an old one, the write is a create. */
  admit(object: JsonObject, old: JsonObject | undefined): JsonObject {
    const { review, resource, request } = this;
    const { crd, rules } = this.kind;
    const write: Write = { review, resource, object, old, isStatus: request.subresource === "status" };
    if (!old) admitCreate(write, this.kind, request);
    else (write.isStatus ? admitStatusUpdate : admitUpdate)(write, old, rules);
    if (review.errors.length === 0) return write.object;
    const { name = "" } = metadataOf(write.object);
    throw invalid({ group: crd.spec.group, kind: String(write.object.kind), name }, review.errors);
  }

  /** `isDecoded` is false for an object that has not been pruned yet. */
  store(admitted: JsonObject, created: boolean, isDecoded = true): Accepted {
    const { warnings } = this.review;
    const { object, stored } = this.kind.storage.write(
      admitted,
      this.resource,
      warnings,
      isDecoded && !this.hasConvertedOld,
    );
    return { ok: true, object, stored, created, warnings: deliveredWarnings(warnings) };
  }
}
