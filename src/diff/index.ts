import { asManifest } from "../validation/index.js";
import { compareAll } from "./compare.js";
import type { CrdChange } from "./crd.js";

export type { CrdChange };

/**
 * Lists what differs between two revisions, and whether it may break their users.
 * Each side is a CRD manifest or a list of them. Throws `InputError` for anything else.
 */
export function diffCrds(before: unknown, after: unknown): CrdChange[] {
  const variantsOf = (crds: unknown) => [crds].flat().map((manifest) => ({ manifest: asManifest(manifest) }));
  return compareAll(variantsOf(before), variantsOf(after));
}
export { compareAll } from "./compare.js";
export type { Variant } from "./variants.js";
