import type { FieldError, JsonObject, Warning } from "../../core/index.js";
import type { FieldValidation } from "./options.js";

export type PatchVerb = "jsonPatch" | "mergePatch" | "strategicMergePatch";
/** `update` replaces the object, and `apply` is server-side apply. */
export type WriteVerb = "create" | "update" | PatchVerb | "apply";
export type Subresource = "status" | "scale";

/** What a request's URL says of its object. */
export interface Address {
  apiVersion: string;
  /** A create has none. */
  name?: string;
  namespace?: string;
}

export interface WriteRequest {
  verb: WriteVerb;
  body: unknown;
  /**
   * Left out, it is worked out as a client would: from the body, or else the stored object. An update then needs
   * no `resourceVersion`, as with `kubectl replace`.
   */
  url?: Address;
  subresource?: Subresource;
  /** Who writes. An apply needs one. Other writes without one leave `managedFields` as they find them. */
  fieldManager?: string;
  /** An apply takes the fields that it conflicts on. */
  force?: boolean;
  /** Nothing is going to be stored, so storage raises no objections. */
  dryRun?: boolean;
  /** Default: `"Warn"`. */
  fieldValidation?: FieldValidation;
  /** What parsing the body's text found, such as `duplicate field "spec.a"`. It counts as unknown fields do. */
  parserFaults?: readonly string[];
  /** A JSON Patch as it was sent, since `test` compares how values are spelt. Left out, they are spelt as Go does. */
  text?: string;
  /** The body's size in bytes, if the caller knows it, or 0 if it knows that it is far from any limit. */
  size?: number;
  /** The time for `managedFields`, as in `2026-01-02T03:04:05Z`. Left out, new entries have none. */
  now?: string;
  /** The five characters that complete a `generateName`. Default: `xxxxx`, so that answers repeat. */
  nameSuffix?: string;
}

export interface Accepted {
  ok: true;
  /** The answer: the object in the request's version, or a Scale. It may share parts with `stored`. */
  object: JsonObject;
  /** What storage holds from now on, in the storage version. The caller stamps `uid`, `creationTimestamp` and `resourceVersion`. */
  stored: JsonObject;
  created: boolean;
  warnings: Warning[];
}

export interface Cause extends FieldError {
  /** The schema does not have the field at `path`. */
  isUnknownField?: true;
}

export interface StatusDetails {
  name?: string;
  group?: string;
  kind?: string;
  uid?: string;
  causes?: { reason?: string; message: string; field?: string }[];
}

/** `code`, `reason`, `message` and `details` are those of the server's Status. */
export interface Refused {
  ok: false;
  code: 400 | 404 | 409 | 413 | 415 | 422 | 500;
  reason: string;
  message: string;
  details?: StatusDetails;
  /** Never empty: where the server gives no causes, we supply them. */
  errors: Cause[];
  warnings: Warning[];
}

export type WriteOutcome = Accepted | Refused;
