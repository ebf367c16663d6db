import type { JsonObject } from "../../core/index.js";
import type { Decoded } from "../passes/decode.js";
import type { NameRule } from "../passes/metadata.js";
import type { Review } from "../passes/review.js";
import type { Resource } from "./resource.js";

/** A decoded request. Admission changes `object` into what is stored, and leaves its findings in `review`. */
export interface Write {
  readonly review: Review;
  readonly resource: Resource;
  object: JsonObject;
  /** The stored object, in the same version. A create has none. */
  readonly old: JsonObject | undefined;
  /** It is a write to the status subresource. */
  readonly isStatus: boolean;
}

/** What one of Kubernetes' own kinds does in place of the steps that are particular to custom resources. */
export interface KindRules {
  /** Copies a body as the kind's Go type reads it. Throws a `DecodeError` with Go's text if it does not fit. */
  decode(body: JsonObject, resource: Resource): Decoded<JsonObject>;
  readonly nameErrors: NameRule;
  /** `generation` starts at 1, and counts changes outside `metadata` and `status`. */
  readonly keepsGeneration: boolean;
  /** An update needs no `resourceVersion`. */
  readonly allowsUnconditionalUpdate: boolean;
  /** An update of an object that does not exist creates it. */
  readonly allowsCreateOnUpdate?: boolean;
  /** A create stores the status that it is sent, although the kind has a status subresource. */
  readonly keepsStatusOnCreate?: boolean;
  /** What the Go type holds before anything is set. The manager of a new object does not come to own that. */
  readonly zero?: JsonObject;
  /** Sets what the server sets, in `write.object`. It runs after the status is settled, and before the generation is. */
  prepare?(write: Write): void;
  /** Checks all but the metadata, which has been checked. It runs on status writes too. */
  check(write: Write): void;
}
