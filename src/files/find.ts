import { statSync } from "node:fs";
import { resolve } from "node:path";
import { InputError } from "../core/index.js";
import { unreadable } from "../yaml/index.js";
import { fileInput, type Input, readStandardInput, STDIN } from "./input.js";
import { filesBelow, filesMatching } from "./walk.js";

export { hasYamlExtension, isSearched } from "./walk.js";

const GLOB_CHARACTER = /[*?[{(]/;

/** The files that one file, folder or glob stands for. Only a file stands for itself. */
function expand(path: string): string[] {
  try {
    if (!statSync(path).isDirectory()) return [path];
  } catch (error) {
    if (!GLOB_CHARACTER.test(path)) throw unreadable(path, error);
    const files = filesMatching(path);
    if (files.length === 0) throw new InputError("no YAML or JSON file matches this pattern", { file: path });
    return files;
  }
  return filesBelow(path);
}

/** It is no mistake to exclude what is not there. */
function excludedBy(pattern: string): Set<string> {
  try {
    return new Set(expand(pattern).map((file) => resolve(file)));
  } catch (error) {
    if (error instanceof InputError) return new Set();
    throw error;
  }
}

export interface FileFilterOptions {
  /** Files, folders and globs. */
  exclude?: readonly string[];
}

/** What a run leaves out. One filter serves all the searches of a run, so it knows which exclusions were of no use. */
export class FileFilter {
  private readonly exclusions: { pattern: string; files: Set<string>; isUsed: boolean }[];

  constructor({ exclude = [] }: FileFilterOptions = {}) {
    this.exclusions = exclude.map((pattern) => ({ pattern, files: excludedBy(pattern), isUsed: false }));
  }

  /** Absolute paths. */
  get excludedFiles(): string[] {
    return this.exclusions.flatMap(({ files }) => [...files]);
  }

  /** The exclusions that have left out nothing so far. */
  get unmatched(): string[] {
    return this.exclusions.filter(({ isUsed }) => !isUsed).map(({ pattern }) => pattern);
  }

  /** The files of `path` that stay. With `spareWhole`, an exclusion that covers all of them does not apply. */
  filesOf(path: string, spareWhole = false): string[] {
    let files = expand(path);
    for (const exclusion of this.exclusions) {
      const kept = files.filter((file) => !exclusion.files.has(resolve(file)));
      if (spareWhole && kept.length === 0) continue;
      exclusion.isUsed ||= kept.length < files.length;
      files = kept;
    }
    return files;
  }
}

/**
 * The files that `paths` name, each once: in the order given, and by name within a folder or a glob. Throws an
 * `InputError` for a path or a glob that names nothing.
 */
export function findFiles(paths: readonly string[], filter = new FileFilter(), spareWhole = false): Input[] {
  const inputs = new Map<string, Input>();
  for (const path of paths) {
    for (const file of filter.filesOf(path, spareWhole)) {
      if (inputs.get(resolve(file))?.explicit) continue;
      if (file === path || !inputs.has(resolve(file))) inputs.set(resolve(file), fileInput(file, file === path));
    }
  }
  return [...inputs.values()];
}

/** Like `findFiles`, and `-` is standard input. */
export async function findInputs(paths: readonly string[], filter?: FileFilter): Promise<Input[]> {
  const files = findFiles(
    paths.filter((path) => path !== STDIN),
    filter,
  );
  return paths.includes(STDIN) ? [await readStandardInput(), ...files] : files;
}

/** With no path, the input is what is piped in. */
export async function pathsOrPipe(paths: readonly string[]): Promise<readonly string[]> {
  if (paths.length > 0) return paths;
  if (!process.stdin.isTTY) for (const text of (await readStandardInput()).text()) if (text !== "") return [STDIN];
  throw new InputError("nothing to validate: name files or folders, or pipe manifests in");
}
