import { type CrdManifest, converterOf, InputError, isInputError } from "../../core/index.js";
import { dns1123SubdomainErrors } from "../../formats/names.js";
import { unusable, usableCrd } from "../install/usable-crd.js";
import type { NameRule } from "../passes/metadata.js";
import type { ConstraintObserver } from "../passes/review.js";
import { type ServerVersion, serverVersion } from "../versions.js";
import type { KindRules } from "./kind-rules.js";
import type { KindOptions } from "./options.js";
import { Storage } from "./storage.js";

/** A kind as one server version serves it. It holds no objects, and never changes. */
export interface ServedKind {
  readonly crd: CrdManifest;
  readonly server: ServerVersion;
  readonly storage: Storage;
  /** Undefined for a custom resource. */
  readonly rules: KindRules | undefined;
  readonly nameErrors: NameRule;
  readonly observer: ConstraintObserver | undefined;
}

/** Throws an `InputError` on a CRD that it cannot use. */
export function serveKind(input: unknown, options: KindOptions = {}): ServedKind {
  const { observer, lazy, trusted, rules, convert = converterOf(input), unconverted = "refuse" } = options;
  if ((input as { "~crdbox"?: unknown } | null | undefined)?.["~crdbox"] === "definition") {
    throw new InputError("expected a CRD manifest, not a definition: pass generateCrd(definition), from crdbox/crdgen");
  }
  const server = serverVersion(options.kubeVersion);
  const usable = trusted || rules ? (input as CrdManifest) : usableCrd(input, server);
  // An observer knows schemas by their identity.
  const crd = observer ? (input as CrdManifest) : usable;
  const storage = new Storage(crd, server, { rules, convert, unconverted });
  try {
    if (!lazy && !rules) for (const resource of storage.resources) resource.root.compileAll();
  } catch (error) {
    throw namingCrd(crd, error);
  }
  const nameErrors = rules?.nameErrors ?? options.nameErrors ?? dns1123SubdomainErrors;
  return { crd, server, storage, rules, nameErrors, observer };
}

/** A rule or pattern that does not compile knows nothing of its CRD. */
export function namingCrd(crd: CrdManifest, error: unknown): unknown {
  return isInputError(error) ? unusable(crd, error.reason) : error;
}
