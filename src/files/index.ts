import { type CrdFile, crdsInFiles } from "./crd-files.js";
import { type FoundFile, findFiles } from "./find.js";
import { matchGlob } from "./glob.js";
import { fileInput } from "./input.js";

export type { CrdFile, FoundFile };

/** The YAML and JSON files that files, folders and globs name. Throws an `InputError` for one that names nothing. */
export function findYamlFiles(paths: readonly string[]): FoundFile[] {
  return findFiles(paths, matchGlob);
}

/** The CRDs in files, folders and globs. Other documents are ignored. */
export function readCrdFiles(paths: readonly string[]): CrdFile[] {
  return crdsInFiles(findYamlFiles(paths).map(fileInput));
}
