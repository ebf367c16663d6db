import { InputError } from "../../core/input-error.js";
import { type CrdFile, scanCrds } from "../../files/crd-files.js";
import { findInputs } from "../../repository/inputs.js";

/** The CRDs in files, folders, globs and `-`. Other documents are ignored. */
export async function readSources(paths: readonly string[]): Promise<CrdFile[]> {
  const sources = (await findInputs(paths)).flatMap(({ path, explicit, text }) =>
    Array.from(scanCrds(text(), path, explicit), (found) => {
      if (found instanceof InputError) throw found;
      return found;
    }),
  );
  if (sources.length === 0) throw new InputError(`no CustomResourceDefinition in ${paths.join(", ")}`);
  return sources;
}
