import { basename, relative } from "node:path";
import { InputError } from "../../core/input-error.js";
import { readCrdFiles } from "../../files/index.js";
import { asManifest } from "../../validation/crd-check/as-manifest.js";
import { compareAll } from "./compare.js";
import type { CrdChange } from "./crd.js";
import type { Variant } from "./variants.js";

/** Compares the CRDs in two files or folders. */
export function diffPaths(oldPath: string, newPath: string): CrdChange[] {
  return compareAll(readVariants(oldPath), readVariants(newPath));
}

function readVariants(path: string): Variant[] {
  const found = readCrdFiles([path]);
  // Against nothing every change would look safe, so a wrong path must not pass.
  if (found.length === 0) throw new InputError("holds no CustomResourceDefinition", { file: path });
  return found.map(({ manifest, file, document }) => ({
    manifest: asManifest(manifest, (place) => ({ file, ...document.locate(place) })),
    file: relative(path, file) || basename(file),
  }));
}
