import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type FoundCrd, findCrds } from "../catalogue/index.js";
import type { Path } from "../core/index.js";
import { InputError, type InputLocation } from "../core/index.js";
import { convertCrd, fileStems } from "../crdgen/import/index.js";
import { FileFilter } from "../files/index.js";
import type { KubeVersionText } from "../validation/index.js";
import { asManifest, checkCrd } from "../validation/index.js";
import { applyChanges, type FileChange, withFileErrors } from "./write-files.js";

export interface ImportOptions {
  out: string;
  exclude?: string[];
  /** Replace files that differ. */
  force?: boolean;
  kubeVersion?: KubeVersionText;
}

export interface ImportedModule {
  /** The CRD's name. */
  crd: string;
  path: string;
  /** False if the file was there already, with the same text. */
  written: boolean;
  warnings: (InputLocation & { message: string })[];
}

export async function importPaths(paths: readonly string[], options: ImportOptions): Promise<ImportedModule[]> {
  return importCrds((await findCrds(paths, { filter: new FileFilter(options) })).all(), options);
}

/** Writes a module for each CRD. If one cannot be converted or would replace a file, none is written. */
export function importCrds(sources: readonly FoundCrd[], { out, force, kubeVersion }: ImportOptions): ImportedModule[] {
  const origins = sources.map((source) => ({
    name: asManifest(source.manifest, source.locate).metadata.name,
    file: source.file,
  }));
  const stems = fileStems(origins);
  const modules = sources.map((source, index) => {
    const crd = source.manifest.metadata.name;
    const hasVariants = origins.filter(({ name }) => name === crd).length > 1;
    const { locate } = source;
    const { text, warnings } = convertCrd(source.manifest, {
      fileName: hasVariants ? `${stems[index]}.yaml` : undefined,
      locate,
    });
    const located = [...warnings, ...refusals(source, kubeVersion)].map(({ path, message }) => ({
      ...locate(path),
      message,
    }));
    return { crd, path: join(out, `${stems[index]}.ts`), text, warnings: located };
  });

  const changes = withFileErrors(out, () => modules.flatMap(({ path, text }) => planWrite(path, text, force)));
  applyChanges(out, changes);
  return modules.map(({ text: _, ...module }) => ({
    ...module,
    written: changes.some(({ path }) => path === module.path),
  }));
}

/** Such a CRD is still imported, so that it can be mended in TypeScript. */
function refusals({ manifest }: FoundCrd, kubeVersion: KubeVersionText | undefined): { path: Path; message: string }[] {
  return checkCrd(manifest, { kubeVersion }).errors.map(({ path, field, message }) => ({
    path,
    message: `the server would refuse this CRD, and so will crdbox gen: ${field}: ${message}`,
  }));
}

function planWrite(path: string, text: string, force = false): FileChange[] {
  const existing = lstatSync(path, { throwIfNoEntry: false });
  if (existing?.isDirectory()) throw new InputError("is a folder: move it away, or use another --out", { file: path });
  if (existing?.isFile() && readFileSync(path, "utf8") === text) return [];
  if (existing && !force) {
    throw new InputError("exists with other content: replace it with --force, or use another --out", { file: path });
  }
  return [{ path, after: text }];
}
