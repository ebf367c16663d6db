import { basename, sep } from "node:path";
import { CRD_KIND } from "../../catalogue/index.js";
import { findFiles, type Input, isFolder, mentions, unlessUnreadable } from "../../files/index.js";
import { CONFIGURATION_FILE } from "../configuration/find.js";
import { realPath } from "./kustomizations.js";
import type { ValidateOptions } from "./options.js";

/** The files to check, or undefined for all: a change to a schema or a setting can break an object anywhere. */
export function changedAmong(inputs: readonly Input[], options: ValidateOptions): Set<string> | undefined {
  const { changedFiles, crd = [], substituteFrom = [], schemaLocation = [] } = options;
  if (!changedFiles) return undefined;
  // A submodule is listed as a folder.
  const expanded = changedFiles.flatMap((path) => (isFolder(path) ? findFiles([path]).map((file) => file.path) : path));
  const changed = new Set(expanded.map(realPath));
  // Of a glob or a template, the part before the first wildcard.
  const shared = [...crd, ...substituteFrom, ...schemaLocation].map((path) =>
    realPath(path.replace(/[^/]*[*?[{].*/, "")),
  );
  const isShared = (file: string) =>
    basename(file) === CONFIGURATION_FILE || shared.some((path) => file === path || file.startsWith(path + sep));
  const isChangedCrd = (input: Input) =>
    changed.has(realPath(input.path)) && unlessUnreadable(() => mentions(input, CRD_KIND));
  return [...changed].some(isShared) || inputs.some(isChangedCrd) ? undefined : changed;
}
