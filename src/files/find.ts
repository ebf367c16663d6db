import { resolve } from "node:path";
import { InputError } from "../core/index.js";
import { FileFilter } from "./filter.js";
import { fileInput, type Input, readStandardInput, STDIN } from "./input.js";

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
