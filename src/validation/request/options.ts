import type { Converter, JsonObject, Result } from "../../core/index.js";
import type { NameRule } from "../passes/metadata.js";
import type { ConstraintObserver } from "../passes/review.js";
import type { KubeVersionText } from "../versions.js";

import type { KindRules } from "./kind-rules.js";
export type FieldValidation = "Warn" | "Strict" | "Ignore";

export interface ValidatorOptions {
  /** The server to answer as. Default: `"1.34"`. */
  kubeVersion?: KubeVersionText;
  /** What an unknown field causes besides being pruned. Default: `"Warn"`, as on the server. */
  fieldValidation?: FieldValidation;
  /** Stands in for the CRD's conversion webhook. Default: the converters of the definition that it was generated from. */
  convert?: Converter;
}

/** Answers as a kube-apiserver with one CRD installed. Calls never modify their arguments. */
export interface Validator<T = JsonObject> {
  create(object: unknown): Result<T>;
  /** `old` is what storage holds. It may be invalid. */
  update(old: unknown, object: unknown): Result<T>;
  /** A write to the status subresource. */
  updateStatus(old: unknown, object: unknown): Result<T>;
}

/** What the commands, suites and the in-memory server may ask for beyond the public options. */
export interface KindOptions extends Omit<ValidatorOptions, "fieldValidation"> {
  observer?: ConstraintObserver;
  /** Compile each rule and pattern at its first use. One that does not compile then throws from that call. */
  lazy?: boolean;
  /** The CRD is one of our own, and known to be usable. */
  trusted?: boolean;
  /** For one of Kubernetes' own kinds. */
  rules?: KindRules;
  /** For a kind without `rules` whose names are not DNS subdomains, as in some aggregated APIs. */
  nameErrors?: NameRule;
  /**
   * What happens when a webhook would have to convert, and there is no converter. `"refuse"`, the default, answers
   * as a server whose webhook is down. `"warn"` goes on with the object as it is. So does `"warnOfOld"`, which is
   * silent about the trip to storage, since that cannot change the verdict.
   */
  unconverted?: "refuse" | "warn" | "warnOfOld";
}

export type EngineOptions = KindOptions & ValidatorOptions;
