import { type CrdManifest, InputError, isCrdManifest } from "../../core/index.js";
import { aggregateMessage } from "../go/field-error.js";
import type { ServerVersion } from "../versions.js";
import { asManifest } from "./as-manifest.js";
import { structuralErrors } from "./structural-errors.js";

/** A copy of a CRD whose schemas all have a meaning. Throws if it is not one. */
export function usableCrd(input: unknown, server: ServerVersion): CrdManifest {
  if (!isCrdManifest(input)) throw new InputError("expected a CustomResourceDefinition of apiextensions.k8s.io/v1");
  const crd = asManifest(input);
  const { scope, versions } = crd.spec;
  if (scope !== "Namespaced" && scope !== "Cluster")
    throw unusable(crd, 'spec.scope must be "Namespaced" or "Cluster"');
  for (const { name, schema } of versions) {
    if (!schema?.openAPIV3Schema) throw unusable(crd, `version ${name} has no schema`);
    const errors = structuralErrors(schema.openAPIV3Schema, server);
    if (errors.length > 0) throw unusable(crd, `version ${name}: ${aggregateMessage(errors)}`);
  }
  return crd;
}

export function unusable(crd: CrdManifest, reason: string): InputError {
  return new InputError(`cannot use the CRD ${crd.metadata.name}: ${reason}`);
}
