import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type FoundCrd, findCrds } from "../catalogue/index.js";
import { InputError, type InputLocation, type Path } from "../core/index.js";
import { convertCrds, fileStems, sharedStem } from "../crdgen/import/index.js";
import { FileFilter } from "../files/index.js";
import { asManifest, checkCrd, type KubeVersionText } from "../validation/index.js";
import { applyChanges, type FileChange, namesIn, withFileErrors } from "./write-files.js";

export interface ImportOptions {
  out: string;
  exclude?: string[];
  /** Replace files that differ. */
  force?: boolean;
  kubeVersion?: KubeVersionText;
}

export interface ImportedFile {
  path: string;
  /** False if the file was there already, with the same text. */
  written: boolean;
}

export interface ImportedModule extends ImportedFile {
  /** The CRD's name. */
  crd: string;
  warnings: (InputLocation & { message: string })[];
}

export interface Import {
  modules: ImportedModule[];
  /** For each group whose CRDs have something in common, the module that holds it. */
  shared: ImportedFile[];
  /** Warnings about the run, and not about one CRD. */
  notices?: string[];
}

export async function importPaths(paths: readonly string[], options: ImportOptions): Promise<Import> {
  const filter = new FileFilter(options);
  return { ...importCrds((await findCrds(paths, { filter })).all(), options), notices: filter.warnings };
}

/** Writes a module for each CRD. If one cannot be converted or would replace a file, none is written. */
export function importCrds(sources: readonly FoundCrd[], { out, force, kubeVersion }: ImportOptions): Import {
  for (const { manifest, locate } of sources) asManifest(manifest, locate);
  const stems = fileStems(sources);
  const crds = sources.map((source, index) => ({
    source,
    path: join(out, `${stems[index]}.ts`),
    fileName: sources.filter(({ name }) => name === source.name).length > 1 ? `${stems[index]}.yaml` : undefined,
    text: "",
    warnings: refusals(source, kubeVersion),
  }));

  const shared = [...new Set(sources.map(({ group }) => sharedStem(group)))].flatMap((stem) => {
    const members = crds.filter(({ source }) => sharedStem(source.group) === stem);
    const inputs = members.map(({ source: { manifest, locate }, fileName }) => ({ manifest, locate, fileName }));
    const specifier = `./${stem}.js`;
    const converted = convertCrds(inputs, specifier);
    members.forEach((member, index) => {
      member.text = converted.modules[index]?.text ?? "";
      member.warnings.unshift(...(converted.modules[index]?.warnings ?? []));
    });
    return converted.shared ? [{ path: join(out, `${stem}.ts`), text: converted.shared, specifier }] : [];
  });

  const changes = withFileErrors(out, () => {
    for (const module of shared) requireNoOtherUsers(module, out, crds);
    return [...crds, ...shared].flatMap(({ path, text }) => planWrite(path, text, force));
  });
  applyChanges(out, changes);
  const fileAt = (path: string) => ({ path, written: changes.some((change) => change.path === path) });
  return {
    modules: crds.map(({ source, path, warnings }) => ({
      crd: source.name,
      ...fileAt(path),
      warnings: warnings.map((warning) => ({ ...source.locate(warning.path), message: warning.message })),
    })),
    shared: shared.map(({ path }) => fileAt(path)),
  };
}

/** Such a CRD is still imported, so that it can be mended in TypeScript. */
function refusals({ manifest }: FoundCrd, kubeVersion: KubeVersionText | undefined): { path: Path; message: string }[] {
  return checkCrd(manifest, { kubeVersion }).errors.map(({ path, field, message }) => ({
    path,
    message: `the server would refuse this CRD, and so will crdbox gen: ${field}: ${message}`,
  }));
}

const textAt = (path: string) =>
  lstatSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path, "utf8") : undefined;

/** A shared module that is written anew has other names, which would break a module of an earlier import. */
function requireNoOtherUsers(
  { path, text, specifier }: { path: string; text: string; specifier: string },
  out: string,
  rewritten: readonly { path: string }[],
): void {
  if ((textAt(path) ?? text) === text) return;
  const user = namesIn(out)
    .map((name) => join(out, name))
    .filter((other) => other.endsWith(".ts") && !rewritten.some((module) => module.path === other))
    .find((other) => textAt(other)?.includes(specifier));
  if (user)
    throw new InputError(`${user} needs this module as it is: import its CRD too, or use another --out`, {
      file: path,
    });
}

function planWrite(path: string, text: string, force = false): FileChange[] {
  const existing = lstatSync(path, { throwIfNoEntry: false });
  if (existing?.isDirectory()) throw new InputError("is a folder: move it away, or use another --out", { file: path });
  if (textAt(path) === text) return [];
  if (existing && !force) {
    throw new InputError("exists with other content: replace it with --force, or use another --out", { file: path });
  }
  return [{ path, after: text }];
}
