import { InputError } from "../core/input-error.js";
import { type CrdManifest, isCrdManifest } from "../core/manifest.js";
import type { ServerVersion } from "./versions.js";

export function assertUsableCrd(crd: unknown, _version: ServerVersion): asserts crd is CrdManifest {
  if (!isCrdManifest(crd)) throw new InputError("expected a CustomResourceDefinition of apiextensions.k8s.io/v1");
}
