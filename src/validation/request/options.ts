import type { JsonObject, Result } from "../../core/index.js";
import type { ConstraintObserver } from "../passes/review.js";
import type { KubeVersion } from "../versions.js";

export type { ConstraintObserver };
export type FieldValidation = "Warn" | "Strict" | "Ignore";

export interface ValidatorOptions {
  /** The server to answer as. Default: `"1.34"`. */
  kubeVersion?: KubeVersion;
  /** What an unknown field causes besides being pruned. Default: `"Warn"`, as on the server. */
  fieldValidation?: FieldValidation;
}

/** Answers as a kube-apiserver with one CRD installed. Calls never modify their arguments. */
export interface Validator<T = JsonObject> {
  create(object: unknown): Result<T>;
  /** `old` is what storage holds. It may be invalid. */
  update(old: unknown, object: unknown): Result<T>;
  /** A write to the status subresource. */
  updateStatus(old: unknown, object: unknown): Result<T>;
}

/** What the runner and the commands may ask for beyond the public options. */
export interface EngineOptions extends ValidatorOptions {
  observer?: ConstraintObserver;
  /** Compile each rule and pattern at its first use. One that does not compile then throws from that call. */
  lazy?: boolean;
  /** The CRD is one of our own, and known to be usable. */
  trusted?: boolean;
}
