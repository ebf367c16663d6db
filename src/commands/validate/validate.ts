import { Catalogue } from "../../catalogue/catalogue.js";
import { resolveSelection } from "../../catalogue/selection.js";
import { InputError } from "../../core/index.js";
import { CRD_KIND, type CrdFile, crdsInFiles, scanCrds } from "../../files/crd-files.js";
import { findExcluded, findInputs, type Input, STDIN } from "../../files/inputs.js";
import type { ValidatorOptions } from "../../validation/index.js";
import type { GateSelection } from "../../variants/index.js";
import { Entry, entriesOf, errorResult, type ObjectResult, ownError } from "../results/index.js";
import { checkEntry } from "./check-entry.js";
import { OldObjects } from "./old-objects.js";
import { findOtherFiles } from "./other-files.js";

/** Each list of paths holds files, folders, globs and `-`. */
export interface RepositoryOptions extends GateSelection, ValidatorOptions {
  crd?: readonly string[];
  old?: readonly string[];
  oldRef?: string;
  exclude?: readonly string[];
  namespace?: string;
  ignoreMissingSchemas?: boolean;
}

async function givenCrds(paths: readonly string[]): Promise<CrdFile[]> {
  const crds = crdsInFiles(await findInputs(paths));
  if (crds.length === 0 && paths.length > 0) throw new InputError(`--crd: no CRD found in ${paths.join(", ")}`);
  return crds;
}

/** Much quicker than cutting the text into documents. */
function mentionsCrd(input: Input): boolean {
  let seam = "";
  for (const chunk of input.text()) {
    if (chunk.includes(CRD_KIND) || (seam + chunk.slice(0, CRD_KIND.length)).includes(CRD_KIND)) return true;
    seam = (seam + chunk.slice(-CRD_KIND.length)).slice(-CRD_KIND.length);
  }
  return false;
}

/** Whatever cannot be read is reported when the input's own turn comes. */
function crdsAmong(input: Input): CrdFile[] {
  const crds: CrdFile[] = [];
  try {
    if (!mentionsCrd(input)) return crds;
    for (const found of scanCrds(input.text(), input.path)) if (!(found instanceof InputError)) crds.push(found);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  return crds;
}

/** A file that was broken at `ref` is no error: the change may be what mends it. */
async function addFromGit(oldObjects: OldObjects, ref: string, paths: string[], leftOut: string[]): Promise<void> {
  const { filesAtRef } = await import("../../files/git.js");
  for (const input of filesAtRef(ref, paths, leftOut)) await oldObjects.add(input);
}

async function* addFromPaths(oldObjects: OldObjects, inputs: Input[]): AsyncGenerator<ObjectResult> {
  const otherFiles = findOtherFiles(inputs);
  for (const input of inputs) if (!otherFiles.has(input)) yield* await oldObjects.add(input);
}

function skippedFile({ path }: Input, note: string): ObjectResult {
  return { file: path, line: 1, kind: "", name: "", status: "skipped", note, errors: [], warnings: [] };
}

/** Checks every object in `paths`, one at a time. Bad usage throws an `InputError` before the first result. */
export async function* validateRepository(
  paths: readonly string[],
  options: RepositoryOptions = {},
): AsyncGenerator<ObjectResult> {
  const { crd = [], old = [], exclude = [], oldRef, namespace, kubeVersion, fieldValidation = "Strict" } = options;
  if ([paths, crd, old].filter((list) => list.includes(STDIN)).length > 1) {
    throw new InputError("standard input (-) can serve only one of the inputs, --crd and --old");
  }
  const selection = resolveSelection(options);
  const crds = await givenCrds(crd);
  const inputs = await findInputs(paths, exclude);
  const otherFiles = findOtherFiles(inputs);
  const inputCrds = inputs.filter((input) => !otherFiles.has(input)).flatMap(crdsAmong);
  const catalogue = new Catalogue(crds.concat(inputCrds), selection, { kubeVersion, fieldValidation });

  const oldObjects =
    old.length > 0 || oldRef !== undefined ? new OldObjects(catalogue, namespace ?? "default") : undefined;
  if (oldObjects && oldRef !== undefined) {
    const leftOut = [...(await findExcluded(exclude)), ...Array.from(otherFiles.keys(), ({ path }) => path)];
    await addFromGit(oldObjects, oldRef, [...paths, ...inputs.map(({ path }) => path)], leftOut);
  }
  if (oldObjects) yield* addFromPaths(oldObjects, await findInputs(old, exclude));

  const context = { catalogue, oldObjects, namespace, ignoreMissingSchemas: options.ignoreMissingSchemas };
  const conflicts = new Map(catalogue.conflicts(inputCrds));
  for (const input of inputs) {
    const note = otherFiles.get(input);
    let isCounted = false;
    for (const entry of note ? [] : entriesOf(input)) {
      const result = entry instanceof Entry ? await checkEntry(entry, context) : entry;
      if (result.status === "error") conflicts.delete(result.errors[0]?.message ?? "");
      isCounted = true;
      yield result;
    }
    if (!isCounted && !input.explicit) yield skippedFile(input, note ?? "it holds no object");
  }
  // The inputs will be applied, so a conflict there is an error even if no object has run into it.
  for (const [message, { file, document }] of conflicts) {
    yield errorResult(file, ownError("ConflictingCrds", message, document.locate([])));
  }
}
