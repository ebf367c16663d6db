import { Catalogue, ChosenCrds, crdsAmong, findCrds, type KindSchema } from "../../catalogue/index.js";
import { InputError, memoize } from "../../core/index.js";
import { FileFilter, findInputs, findOtherFiles, type Input, pathsOrPipe, STDIN } from "../../files/index.js";
import { serveKind, type ValidatorOptions } from "../../validation/index.js";
import type { GateSelection } from "../../variants/index.js";
import { Entry, entriesOf, errorResult, type ObjectResult, ownError } from "../results/index.js";
import { checkObject } from "./check-object.js";
import { OldObjects } from "./old-objects.js";

/** Each list of paths holds files, folders, globs and `-`. */
export interface RepositoryOptions extends GateSelection, ValidatorOptions {
  crd?: readonly string[];
  old?: readonly string[];
  oldRef?: string;
  exclude?: readonly string[];
  namespace?: string;
  ignoreMissingSchemas?: boolean;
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

/** Checks every object in the `named` paths, one at a time. Bad usage throws an `InputError` before the first result. */
export async function* validateRepository(
  named: readonly string[],
  options: RepositoryOptions = {},
): AsyncGenerator<ObjectResult> {
  const paths = await pathsOrPipe(named);
  const { crd = [], old = [], exclude = [], oldRef, namespace, kubeVersion, fieldValidation = "Strict" } = options;
  if ([paths, crd, old].filter((list) => list.includes(STDIN)).length > 1) {
    throw new InputError("standard input (-) can serve only one of the inputs, --crd and --old");
  }
  const filter = new FileFilter({ exclude });
  const given = await findCrds(crd, { filter, isCrdFlag: true });
  const inputs = await findInputs(paths, filter);
  const otherFiles = findOtherFiles(inputs);
  const chosen = new ChosenCrds(given, options, crdsAmong(inputs.filter((input) => !otherFiles.has(input))));
  const catalogue = new Catalogue(chosen);
  const kindOf = memoize(({ manifest, trusted }: KindSchema) =>
    serveKind(manifest, { kubeVersion, trusted, lazy: true, unconverted: "warnOfOld" }),
  );

  const oldObjects =
    old.length > 0 || oldRef !== undefined ? new OldObjects(catalogue, namespace ?? "default") : undefined;
  if (oldObjects && oldRef !== undefined) {
    const leftOut = [...filter.excludedFiles, ...Array.from(otherFiles.keys(), ({ path }) => path)];
    await addFromGit(oldObjects, oldRef, [...paths, ...inputs.map(({ path }) => path)], leftOut);
  }
  if (oldObjects) yield* addFromPaths(oldObjects, await findInputs(old, filter));

  const context = {
    catalogue,
    kindOf,
    fieldValidation,
    oldObjects,
    namespace,
    ignoreMissingSchemas: options.ignoreMissingSchemas,
  };
  const conflicts = chosen.conflicts();
  for (const input of inputs) {
    const note = otherFiles.get(input);
    let isCounted = false;
    for (const entry of note ? [] : entriesOf(input)) {
      const result = entry instanceof Entry ? await checkObject(entry, context) : entry;
      if (result.status === "error") conflicts.delete(result.errors[0]?.message ?? "");
      isCounted = true;
      yield result;
    }
    if (!isCounted && !input.explicit) yield skippedFile(input, note ?? "it holds no object");
  }
  // The inputs will be applied, so a conflict there is an error even if no object has run into it.
  for (const [message, crd] of conflicts) {
    yield errorResult(crd.file, ownError("ConflictingCrds", message, { line: 1, column: 1, ...crd.locate() }));
  }
}
