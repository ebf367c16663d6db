import { type FSWatcher, watch } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { InputError } from "../../core/index.js";
import { importedFiles, isModulePath } from "../../crdgen/index.js";
import { FileFilter, findFiles, hasYamlExtension, isFolder, STDIN, unlessUnreadable } from "../../files/index.js";
import type { FolderOptions } from "./generate-folder.js";

/** An editor saves in several steps. */
const SETTLE_MS = 100;

/** Runs `generate` now, and again whenever a source or a file that it imports changes, until `signal` aborts. */
export async function watchSources(
  paths: readonly string[],
  { out, exclude }: Pick<FolderOptions, "out" | "exclude">,
  generate: () => Promise<void>,
  signal?: AbortSignal,
): Promise<void> {
  if (paths.includes(STDIN)) throw new InputError("--watch needs files, and cannot follow standard input");
  const find = () => findFiles(paths, new FileFilter({ exclude })).map(({ path }) => resolve(path));

  let sources = find();
  while (!signal?.aborted) {
    // A source may be gone for a moment.
    sources = unlessUnreadable(find) ?? sources;
    const files = await importedFiles(sources);
    const readsYaml = sources.some(hasYamlExtension);
    // A new module may be the one that an import lacked.
    const matters = (path: string) =>
      isModulePath(path) ||
      (files.includes(path) && !hasYamlExtension(path)) ||
      (readsYaml && hasYamlExtension(path) && dirname(path) !== resolve(out));
    // Listening starts first, so that a change during the run is not missed.
    const changed = nextChange(new Set(files.map(dirname)), matters, signal);
    await generate();
    await changed;
  }
}

/** Watches folders and not files, since many editors save by replacing the file. */
function nextChange(folders: Set<string>, matters: (path: string) => boolean, signal?: AbortSignal): Promise<void> {
  return new Promise((done) => {
    let timer: NodeJS.Timeout | undefined;
    const finish = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", finish);
      for (const watcher of watchers) watcher.close();
      done();
    };
    const watchFolder = (folder: string): FSWatcher =>
      watch(folder, (_, name) => {
        if (name && !matters(join(folder, name))) return;
        clearTimeout(timer);
        timer = setTimeout(finish, SETTLE_MS);
      }).on("error", finish);
    const watchers = [...folders].filter(isFolder).map(watchFolder);
    signal?.addEventListener("abort", finish);
  });
}
