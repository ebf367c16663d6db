import { statSync } from "node:fs";
import { basename, relative } from "node:path";
import { InputError } from "../../core/input-error.js";
import { readCrdFiles } from "../../files/index.js";
import { asManifest } from "../../validation/crd-check/as-manifest.js";
import { compareAll } from "./compare.js";
import type { CrdChange } from "./crd.js";
import type { Variant } from "./variants.js";

/** Compares the CRDs in two files or folders. */
export function diffPaths(oldPath: string, newPath: string): CrdChange[] {
  const before = readVariants(oldPath);
  const after = readVariants(newPath);
  // Against nothing every change would look safe, so a wrong path must not pass.
  if (before.length === 0) throw noCrdIn(oldPath);
  if (after.length === 0 && !statSync(newPath, { throwIfNoEntry: false })?.isDirectory()) throw noCrdIn(newPath);
  return compareAll(before, after);
}

const noCrdIn = (file: string) => new InputError("holds no CustomResourceDefinition", { file });

function readVariants(path: string): Variant[] {
  return readCrdFiles([path]).map(({ manifest, file, document }) => ({
    manifest: asManifest(manifest, (place) => ({ file, ...document.locate(place) })),
    file: relative(path, file) || basename(file),
  }));
}
