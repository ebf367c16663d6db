import { dirname, relative, resolve, sep } from "node:path";
import { gitIgnoredIn } from "./ignored.js";
import { unlessUnreadable } from "./input.js";
import { expand, startOf } from "./walk.js";

export interface FileFilterOptions {
  /** Files, folders and globs. */
  exclude?: readonly string[];
  /** Like the next, it applies below the paths that the user named, and never to those themselves. */
  skipDotFolders?: boolean;
  skipGitIgnored?: boolean;
}

/** What a run leaves out. One filter serves all the searches of a run, so it knows which exclusions were of no use. */
export class FileFilter {
  private readonly exclusions: { pattern: string; files: Set<string>; isUsed: boolean }[];

  constructor(private readonly options: FileFilterOptions = {}) {
    this.exclusions = (options.exclude ?? []).map((pattern) => {
      const files = unlessUnreadable(() => expand(pattern)) ?? [];
      return { pattern, files: new Set(files.map((file) => resolve(file))), isUsed: false };
    });
  }

  /** Absolute paths. */
  get excludedFiles(): string[] {
    return this.exclusions.flatMap(({ files }) => [...files]);
  }

  /** The exclusions that have matched no file of any search so far. */
  get unmatched(): string[] {
    return this.exclusions.filter(({ isUsed }) => !isUsed).map(({ pattern }) => pattern);
  }

  get warnings(): string[] {
    return this.unmatched.map((pattern) => `--exclude ${pattern} matches no file`);
  }

  /** The files of `path` that stay. With `spareWhole`, an exclusion that covers all of them does not apply. */
  filesOf(path: string, spareWhole = false): string[] {
    const found = expand(path);
    const unwanted = new Set<string>();
    for (const exclusion of this.exclusions) {
      const matches = found.filter((file) => exclusion.files.has(resolve(file)));
      if (spareWhole && matches.length === found.length) continue;
      exclusion.isUsed ||= matches.length > 0;
      for (const file of matches) unwanted.add(file);
    }
    const kept = found.filter((file) => !unwanted.has(file));
    return found[0] === path ? kept : this.withoutHidden(kept, startOf(path));
  }

  private withoutHidden(files: string[], folder: string): string[] {
    const { skipDotFolders, skipGitIgnored } = this.options;
    const isInDotFolder = (file: string) =>
      relative(folder, dirname(file))
        .split(sep)
        .some((name) => name.startsWith("."));
    const isIgnored = skipGitIgnored ? gitIgnoredIn(folder) : undefined;
    return files.filter((file) => !(skipDotFolders && isInDotFolder(file)) && !isIgnored?.(file));
  }
}
