import { type CrdManifest, type FieldError, isObject, type Json, type JsonObject, valueAt } from "../core/index.js";
import {
  type Address,
  publicError,
  type ServedKind,
  serveKind,
  type Validator,
  type ValidatorOptions,
  validatorOf,
  type WriteOutcome,
  type WriteVerb,
} from "../validation/index.js";
import { kubectlApply } from "./kubectl-apply.js";
import { read, write } from "./write.js";

/** The server's answer to a patch or an apply. `object` is the whole resource, also after a write to its `scale`. */
export type WriteResult<T> =
  | { ok: true; object: T; warnings: string[] }
  | { ok: false; code: number; errors: FieldError[]; message: string; warnings: string[] };

export interface WriteOptions {
  /** Who writes, as `managedFields` will name them. Default: `"crdbox"`. */
  fieldManager?: string;
  /** For `scale`, what is sent or patched is a Scale of `autoscaling/v1`. */
  subresource?: "status" | "scale";
}

export interface PatchOptions extends WriteOptions {
  /** The version that the patch is written for. Default: that of the old object. */
  apiVersion?: string;
}

export interface ApplyOptions extends WriteOptions {
  fieldManager: string;
  /** Take the fields that other managers own, instead of failing with a 409. */
  force?: boolean;
}

export interface KubectlApplyOptions {
  /** `--server-side` */
  serverSide?: boolean;
  /** `--force-conflicts` */
  force?: boolean;
  /** `--field-manager` */
  fieldManager?: string;
}

/** A `Validator` that also answers for the other ways to write. `old` is `undefined` if the object does not exist yet. */
export interface CrdValidator<T = JsonObject> extends Validator<T> {
  /** A JSON Merge Patch, as from `kubectl patch --type merge`. */
  mergePatch(old: unknown, patch: unknown, options?: PatchOptions): WriteResult<T>;
  /** A JSON Patch, as from `kubectl patch --type json`. */
  jsonPatch(old: unknown, operations: unknown, options?: PatchOptions): WriteResult<T>;
  /** Server-side apply. */
  apply(old: unknown, object: unknown, options: ApplyOptions): WriteResult<T>;
  /** All that `kubectl apply` does: by default a client-side apply. */
  kubectlApply(old: unknown, manifest: unknown, options?: KubectlApplyOptions): WriteResult<T>;
  /** A create or an update that also records its manager, and checks `uid` and `resourceVersion`. */
  write(old: unknown, object: unknown, options?: WriteOptions): WriteResult<T>;
}

type StoredType<T> = unknown extends T ? JsonObject : T;

/** Any object but a definition, from which `generateCrd` has to make a manifest first. */
type NotADefinition = (object | Record<string, unknown>) & { readonly "~crdbox"?: never };

/**
 * Makes a validator that answers as a kube-apiserver with this CRD installed.
 * Throws on a CRD that it cannot use. To learn whether a server would install the CRD, call `checkCrd`.
 */
export function createValidator<T = JsonObject>(
  crd: CrdManifest<T> | Json | NotADefinition,
  { kubeVersion, fieldValidation, convert }: ValidatorOptions = {},
): CrdValidator<StoredType<T>> {
  const kind = serveKind(crd, { kubeVersion, convert, unconverted: "warn" });
  const send = (verb: WriteVerb, old: unknown, body: unknown, options: Partial<ApplyOptions & PatchOptions> = {}) => {
    const { fieldManager = verb === "apply" ? undefined : "crdbox", subresource, force, apiVersion } = options;
    const stored = storedIn(old);
    const url = apiVersion === undefined ? undefined : addressOf(stored, apiVersion);
    const outcome = write(kind, { verb, body, url, subresource, fieldManager, force, fieldValidation }, stored);
    return resultOf(subresource === "scale" ? withResource(kind, outcome, apiVersion ?? stored?.apiVersion) : outcome);
  };
  const validator: CrdValidator = {
    ...validatorOf(kind, fieldValidation),
    mergePatch: (old, patch, options) => send("mergePatch", old, patch, options),
    jsonPatch: (old, operations, options) => send("jsonPatch", old, operations, options),
    apply: (old, object, options) => send("apply", old, object, options),
    write: (old, object, options) =>
      send(old == null && !options?.subresource ? "create" : "update", old, object, options),
    kubectlApply(old, body, { serverSide, force, fieldManager } = {}) {
      const side = serverSide ? "server" : "client";
      return resultOf(kubectlApply(kind, { body, side, force, fieldManager, fieldValidation }, storedIn(old)));
    },
  };
  return validator as CrdValidator<StoredType<T>>;
}

/** What is not an object is refused where it is read. */
const storedIn = (old: unknown) => (old ?? undefined) as JsonObject | undefined;

function addressOf(stored: JsonObject | undefined, apiVersion: string): Address {
  const metadata = valueAt(stored, ["metadata"]);
  const { name, namespace } = (isObject(metadata) ? metadata : {}) as Partial<Address>;
  return { apiVersion, name, namespace };
}

function withResource(kind: ServedKind, outcome: WriteOutcome, apiVersion: Json | undefined): WriteOutcome {
  if (!outcome.ok) return outcome;
  const resource = read(kind, outcome.stored, String(apiVersion));
  return resource.ok ? { ...outcome, object: resource.object } : resource;
}

function resultOf(outcome: WriteOutcome): WriteResult<JsonObject> {
  const warnings = outcome.warnings.map(({ message }) => message);
  if (outcome.ok) return { ok: true, object: outcome.object, warnings };
  return { ok: false, code: outcome.code, errors: outcome.errors.map(publicError), message: outcome.message, warnings };
}
