import type { CrdManifest, FieldError, Result } from "../../core/index.js";
import { formatPath, isObject, type JsonObject, type Path, stringifyJson } from "../../core/index.js";
import { quote } from "../../formats/index.js";
import { aggregateMessage, distinctErrors } from "../go/field-error.js";
import { DecodeError, toWireValue } from "../go/wire-value.js";
import { decodeResource } from "../passes/decode.js";
import { dropRepeatedOwners } from "../passes/owner-references.js";
import { Review } from "../passes/review.js";
import { deliveredWarnings } from "../passes/warnings.js";
import { SchemaNode } from "../schema/schema-node.js";
import type { ServerVersion } from "../versions.js";
import { admitCreate, admitStatusUpdate, admitUpdate, metadataOf, type Write } from "./admission.js";
import type { ConstraintObserver, FieldValidation } from "./options.js";
import type { Resource } from "./resource.js";
import { Storage } from "./storage.js";

export type Operation = "create" | "update" | "updateStatus";

const ANY_OBJECT = { type: "object", "x-kubernetes-preserve-unknown-fields": true };
const NOT_FOUND = "the server could not find the requested resource";

/** A request that is turned away before validation. The server gives no causes for these, so we supply them. */
class Refusal extends Error {
  constructor(
    readonly code: 400 | 404,
    message: string,
    readonly causes: FieldError[],
  ) {
    super(message);
  }
}

function causeAt(path: Path, message: string, reason = "FieldValueInvalid"): FieldError {
  return { field: formatPath(path) || "<nil>", reason, message, path };
}

const badRequest = (path: Path, message: string) => new Refusal(400, message, [causeAt(path, message)]);
const notFound = (path: Path, detail: string) =>
  new Refusal(404, NOT_FOUND, [causeAt(path, detail, "FieldValueNotFound")]);

function missingKindMessage(kind: string, body: JsonObject): string {
  const json = stringifyJson(toWireValue(body));
  const summary = json.length > 30 ? `${json.slice(0, 30)} ...` : json;
  return `the object provided is unrecognized (must be of type ${kind}): Object 'Kind' is missing in '${json}' (${summary})`;
}

/** The server's handling of a request to one CRD: routing, decoding, admission, and the answer. */
export class Endpoint {
  readonly storage: Storage;

  constructor(
    private readonly crd: CrdManifest,
    private readonly server: ServerVersion,
    private readonly fieldValidation: FieldValidation,
    private readonly observer: ConstraintObserver | undefined,
  ) {
    this.storage = new Storage(crd, server);
  }

  handle(operation: Operation, body: unknown, held?: unknown): Result<JsonObject> {
    const review = new Review(this.server.has, this.observer);
    try {
      if (!isObject(body)) throw badRequest([], "the request's body must be an object");
      const resource = this.route(operation, body);
      if (resource.deprecationWarning)
        review.warnings.push({ reason: "Deprecated", message: resource.deprecationWarning, path: ["apiVersion"] });
      const write: Write = {
        review,
        resource,
        kind: this.crd.spec.names.kind,
        object: this.decode(review, resource, body),
      };
      if (operation === "create") {
        this.setNamespace(write.object, "default");
        admitCreate(write);
      } else {
        const old = this.readOld(held, write);
        (operation === "update" ? admitUpdate : admitStatusUpdate)(write, old);
      }
      return this.answer(write);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const { code, causes, message } = error;
      return {
        ok: false,
        code,
        errors: causes,
        message,
        warnings: deliveredWarnings(review.warnings).map(({ message }) => message),
      };
    }
  }

  private route(operation: Operation, { apiVersion }: JsonObject): Resource {
    const resource = this.storage.resourceOf(apiVersion);
    if (!resource?.version.served) {
      const served = this.storage.resources.filter(({ version }) => version.served).map((other) => other.apiVersion);
      const choices = `${this.crd.spec.names.kind} is served as ${served.join(", ") || "no version"}`;
      if (typeof apiVersion !== "string" || !apiVersion)
        throw badRequest(["apiVersion"], `apiVersion is not set: ${choices}`);
      throw notFound(["apiVersion"], `${quote(apiVersion)} is not served: ${choices}`);
    }
    if (operation === "updateStatus" && !resource.hasStatus) {
      throw notFound(["status"], `${resource.apiVersion} ${this.crd.spec.names.kind} has no status subresource`);
    }
    return resource;
  }

  private decode(review: Review, resource: Resource, body: JsonObject): JsonObject {
    const { kind } = this.crd.spec.names;
    const undecodable = (detail: string, causes: FieldError[]) => {
      const found = typeof body.kind === "string" && body.kind ? body.kind : kind;
      return new Refusal(
        400,
        `${found} in version ${quote(resource.version.name)} cannot be handled as a ${kind}: ${detail}`,
        causes,
      );
    };
    try {
      if (!body.kind) throw badRequest(["kind"], missingKindMessage(kind, body));
      // The schema is not applied to an object of another kind.
      const root = body.kind === kind ? resource.root : new SchemaNode(ANY_OBJECT, this.server);
      const { value: object, unknownFields } = decodeResource(body, root, { refuseMalformed: review.make });
      if (unknownFields.length > 0 && this.fieldValidation !== "Ignore") {
        const causes = unknownFields.map(({ field, path }) => causeAt(path, `unknown field "${field}"`));
        const messages = causes.map(({ message }) => message);
        if (this.fieldValidation === "Strict")
          throw undecodable(`strict decoding error: ${messages.join(", ")}`, distinctErrors(causes));
        for (const { message, path } of causes) review.warnings.push({ reason: "UnknownField", message, path });
      }
      dropRepeatedOwners(review, metadataOf(object));
      return object;
    } catch (error) {
      throw error instanceof DecodeError ? undecodable(error.message, [causeAt(error.path, error.message)]) : error;
    }
  }

  /** Reads the stored object, whose name and namespace stand for the request's URL. */
  private readOld(held: unknown, { resource, object, kind }: Write): JsonObject {
    if (!isObject(held)) throw badRequest([], "the old object must be an object");
    let old: JsonObject;
    try {
      old = this.storage.read(held, resource);
    } catch (error) {
      throw error instanceof DecodeError ? badRequest([], `the old object cannot be read: ${error.message}`) : error;
    }
    old.kind = kind;
    const [metadata, oldMetadata] = [metadataOf(object), metadataOf(old)];
    oldMetadata.generation ??= 1;
    this.setNamespace(old, "default");
    this.setNamespace(object, oldMetadata.namespace ?? "");
    if (metadata.namespace !== oldMetadata.namespace) {
      const message = "the namespace of the provided object does not match the namespace sent on the request";
      throw badRequest(["metadata", "namespace"], message);
    }
    const { name = "" } = oldMetadata;
    if (!metadata.name || metadata.name !== name) {
      const message = metadata.name
        ? `the name of the object (${metadata.name}) does not match the name on the URL (${name})`
        : `the name of the object (${name} based on URL) was undeterminable: name must be provided`;
      throw badRequest(["metadata", "name"], message);
    }
    return old;
  }

  private setNamespace(object: JsonObject, fallback: string): void {
    const metadata = metadataOf(object);
    if (this.crd.spec.scope === "Namespaced") metadata.namespace ??= fallback;
    else if (metadata.namespace) delete metadata.namespace;
  }

  private answer({ review, resource, object }: Write): Result<JsonObject> {
    const warnings = deliveredWarnings(review.warnings).map(({ message }) => message);
    if (review.errors.length === 0) return { ok: true, object: this.storage.roundTrip(object, resource), warnings };
    const errors = distinctErrors(review.errors);
    const subject = `${object.kind}.${this.crd.spec.group} ${quote(metadataOf(object).name ?? "")}`;
    return { ok: false, code: 422, errors, message: `${subject} is invalid: ${aggregateMessage(errors)}`, warnings };
  }
}
