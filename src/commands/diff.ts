import { statSync } from "node:fs";
import { basename, relative } from "node:path";
import { InputError } from "../core/index.js";
import type { CrdChange, Variant } from "../diff/index.js";
import { compareAll } from "../diff/index.js";
import { readCrdFiles } from "../files/index.js";
import { asManifest } from "../validation/index.js";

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
