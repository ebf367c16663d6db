import type { CrdManifest } from "../../core/manifest.js";
import { asManifest } from "../../validation/crd-check/as-manifest.js";
import { compareAll } from "./compare.js";
import type { CrdChange } from "./crd.js";

export type { CrdChange };

type Crds = CrdManifest | readonly CrdManifest[];

/** Lists what differs between two revisions of a CRD, or of a set of CRDs, and whether it may break their users. */
export function diffCrds(before: Crds, after: Crds): CrdChange[] {
  const variantsOf = (crds: Crds) => [crds].flat().map((manifest) => ({ manifest: asManifest(manifest) }));
  return compareAll(variantsOf(before), variantsOf(after));
}
