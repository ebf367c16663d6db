import { type Converter, type CrdManifest, getOwn, type JsonObject, type Warning } from "../../core/index.js";
import { ErrorFactory } from "../go/field-error.js";
import type { Metadata } from "../go/metadata-decode.js";
import { DecodeError } from "../go/wire-value.js";
import { decodeResource, decodeValue } from "../passes/decode.js";
import type { ServerVersion } from "../versions.js";
import { callConverter, webhookFailure } from "./conversion.js";
import type { KindRules } from "./kind-rules.js";
import type { KindOptions } from "./options.js";
import { causeAt, Refusal } from "./refusal.js";
import { Resource } from "./resource.js";

interface StorageOptions {
  rules: KindRules | undefined;
  convert: Converter | undefined;
  unconverted: NonNullable<KindOptions["unconverted"]>;
}

/** The versions of a kind, and what becomes of an object on its way into storage and out of it. */
export class Storage {
  readonly resources: readonly Resource[];
  private readonly storageVersion: Resource | undefined;
  private readonly usesWebhook: boolean;

  constructor(
    crd: CrdManifest,
    private readonly server: ServerVersion,
    private readonly options: StorageOptions,
  ) {
    this.resources = crd.spec.versions.map((version) => new Resource(crd, version, server));
    this.storageVersion = this.resources.find(({ version }) => version.storage);
    this.usesWebhook = crd.spec.conversion?.strategy === "Webhook";
  }

  resourceOf(apiVersion: unknown): Resource | undefined {
    return this.resources.find((resource) => resource.apiVersion === apiVersion);
  }

  /** Reads what storage holds as `target`. It gets the defaults of the version that it is held in. */
  read(held: JsonObject, target: Resource, warnings: Warning[]): JsonObject {
    const { rules } = this.options;
    if (rules) return rules.decode({ ...held, apiVersion: target.apiVersion }, target).value;
    const source = this.resourceOf(held.apiVersion) ?? target;
    const object = decodeResource(held, source.root).value;
    object.apiVersion = source.apiVersion;
    if (source === target && !target.root.holdsEmbeddedResources) return object;
    return this.pruned(this.convert(object, target, warnings), target);
  }

  /**
   * Gives what storage holds once it has an admitted object, and what the server then answers with.
   * `isDecoded`: the object is still as its version's decoder left it.
   */
  write(object: JsonObject, resource: Resource, warnings: Warning[], isDecoded: boolean): Written {
    if (this.options.rules || isDeletedByThisWrite(object)) return { stored: object, object };
    const target = this.destinationOf(object, resource, warnings);
    if (target === resource && isDecoded) return { stored: object, object: withDefaultStatus(object, resource) };
    // Only a conversion prunes on the way in.
    const stored = target === resource ? object : this.pruned(this.convert(object, target, warnings), target);
    // Reading copies an object. `managedFields` can be most of it, and come back as they are.
    const { managedFields, ...metadata } = stored.metadata as JsonObject;
    const answer = this.read({ ...stored, metadata }, resource, warnings);
    if (managedFields) (answer.metadata as JsonObject).managedFields = managedFields;
    return { stored, object: answer };
  }

  /** The object in another version, neither pruned nor defaulted. */
  convert(object: JsonObject, { apiVersion }: Resource, warnings: Warning[]): JsonObject {
    if (object.apiVersion === apiVersion) return object;
    const { convert } = this.options;
    if (this.usesWebhook && convert) return callConverter(convert, object, apiVersion);
    if (this.usesWebhook) warnings.push(this.unconverted(object, apiVersion));
    return { ...object, apiVersion };
  }

  private destinationOf(object: JsonObject, resource: Resource, warnings: Warning[]): Resource {
    const { storageVersion = resource, options } = this;
    if (storageVersion === resource || !this.usesWebhook || options.convert) return storageVersion;
    if (options.unconverted !== "warnOfOld") warnings.push(this.unconverted(object, storageVersion.apiVersion));
    return resource;
  }

  private unconverted(object: JsonObject, apiVersion: string): Warning {
    const message = `could not convert ${object.apiVersion} to ${apiVersion}: the CRD has a conversion webhook, and no converter stands in for it`;
    if (this.options.unconverted === "refuse") throw webhookFailure(object, `failed: ${message}`);
    return { reason: "NotConverted", message, path: ["apiVersion"] };
  }

  /** What one version holds as plain data may be a malformed embedded resource in another. The server then fails. */
  private pruned(object: JsonObject, resource: Resource): JsonObject {
    const refuseMalformed = new ErrorFactory(this.server.has);
    try {
      return decodeResource(object, resource.root, { withoutDefaults: true, refuseMalformed }).value;
    } catch (error) {
      throw error instanceof DecodeError
        ? new Refusal(500, error.message, [causeAt(error.path, error.message)])
        : error;
    }
  }
}

interface Written {
  stored: JsonObject;
  object: JsonObject;
}

/** A decoded object has all its defaults already, unless its status has been taken away since. */
function withDefaultStatus(object: JsonObject, resource: Resource): JsonObject {
  const status = resource.root.properties.get("status");
  if (status?.default === undefined || getOwn(object, "status") !== undefined) return object;
  return { ...object, status: decodeValue(status.default, status).value };
}

/** An object that is being deleted goes once nothing holds it back, without being stored again. */
function isDeletedByThisWrite(object: JsonObject): boolean {
  const { deletionTimestamp, finalizers, deletionGracePeriodSeconds } = object.metadata as Metadata;
  return deletionTimestamp !== undefined && !finalizers?.length && !deletionGracePeriodSeconds;
}
