import { InputError } from "../core/index.js";
import { type CrdFile, crdsInFiles } from "../files/crd-files.js";
import { findInputs } from "../files/inputs.js";

/** The CRDs in files, folders, globs and `-`, of which there must be one. Other documents are ignored. */
export async function readCrds(paths: readonly string[]): Promise<CrdFile[]> {
  const crds = crdsInFiles(await findInputs(paths));
  if (crds.length === 0) throw new InputError(`no CustomResourceDefinition in ${paths.join(", ")}`);
  return crds;
}
