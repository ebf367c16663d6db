import type { CrdManifest } from "../../core/index.js";
import { getOwn, type JsonObject } from "../../core/index.js";
import type { Metadata } from "../go/metadata-decode.js";
import { decodeResource, decodeValue } from "../passes/decode.js";
import type { ServerVersion } from "../versions.js";
import { Resource } from "./resource.js";

/** The versions of a CRD, and what becomes of an object on its way into storage and out of it. */
export class Storage {
  readonly resources: readonly Resource[];
  /** Undefined if a webhook converts between versions: only a cluster knows what that does. */
  private readonly stored: Resource | undefined;

  constructor(crd: CrdManifest, server: ServerVersion) {
    this.resources = crd.spec.versions.map((version) => new Resource(crd, version, server));
    const usesWebhook = crd.spec.conversion?.strategy === "Webhook";
    this.stored = usesWebhook ? undefined : this.resources.find(({ version }) => version.storage);
  }

  resourceOf(apiVersion: unknown): Resource | undefined {
    return this.resources.find((resource) => resource.apiVersion === apiVersion);
  }

  /** Reads what storage holds as `target`. It gets the defaults of the version that it is held in. */
  read(held: JsonObject, target: Resource): JsonObject {
    const source = this.resourceOf(held.apiVersion) ?? target;
    const object = decodeResource(held, source.root).value;
    object.apiVersion = target.apiVersion;
    return source === target ? object : decodeResource(object, target.root, { withoutDefaults: true }).value;
  }

  /** What the server answers with once it has stored an object. The object may be changed. */
  roundTrip(object: JsonObject, resource: Resource): JsonObject {
    const { stored = resource } = this;
    if (isDeletedByThisWrite(object)) return object;
    if (this.resources.length > 1) return this.read({ ...object, apiVersion: stored.apiVersion }, resource);
    // With one version all has its defaults already, unless the status has been taken away since.
    const status = resource.root.properties.get("status");
    if (status?.default !== undefined && getOwn(object, "status") === undefined) {
      object.status = decodeValue(status.default, status).value;
    }
    return object;
  }
}

/** An object that is being deleted goes once nothing holds it back, without being stored again. */
function isDeletedByThisWrite(object: JsonObject): boolean {
  const { deletionTimestamp, finalizers, deletionGracePeriodSeconds } = object.metadata as Metadata;
  return deletionTimestamp !== undefined && !finalizers && !deletionGracePeriodSeconds;
}
