import { type Dirent, readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { InputError } from "../core/index.js";
import { unreadable } from "../yaml/index.js";

export interface FoundFile {
  path: string;
  /** Named by the user, rather than found in a folder or by a glob. */
  explicit: boolean;
}

/** The files and folders that match a glob. */
export type GlobMatcher = (pattern: string) => string[];

export const GLOB_CHARACTER = /[*?[{(]/;
const EXTENSION = /\.(?:ya?ml|json)$/i;

/** Tools' folders, and the `._name` files that macOS leaves in archives. */
export function isSearched(name: string): boolean {
  return name !== ".git" && name !== "node_modules" && !name.startsWith("._") && !name.startsWith("..");
}

export function hasYamlExtension(path: string): boolean {
  return EXTENSION.test(path);
}

function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch (error) {
    throw unreadable(folder, error);
  }
}

/** Follows links, and enters no folder twice. A dangling link is kept, so that reading it reports it. */
function* walk(folder: string, visited: Set<string>): Generator<string> {
  const real = realpathSync.native(folder);
  if (visited.has(real)) return;
  visited.add(real);
  for (const entry of entriesOf(folder)) {
    if (!isSearched(entry.name)) continue;
    const path = join(folder, entry.name);
    const target = entry.isSymbolicLink() ? statOf(path) : entry;
    if (target?.isDirectory()) yield* walk(path, visited);
    else if (hasYamlExtension(path) && (!target || target.isFile())) yield path;
  }
}

function expandGlob(pattern: string, matches: string[]): string[] {
  const visited = new Set<string>();
  const files = matches.flatMap((match) => {
    if (statOf(match)?.isDirectory()) return [...walk(match, visited)];
    // `*.yaml.txt` asks for its files by name, and `apps/*` does not ask for a README.
    return hasYamlExtension(match) || !pattern.endsWith("*") ? [match] : [];
  });
  if (files.length === 0) throw new InputError("no YAML or JSON file matches this pattern", { file: pattern });
  return files;
}

function expand(path: string, matchGlob: GlobMatcher): FoundFile[] {
  let stats: Stats;
  try {
    stats = statSync(path);
  } catch (error) {
    if (!GLOB_CHARACTER.test(path)) throw unreadable(path, error);
    return expandGlob(path, matchGlob(path)).map((match) => ({ path: match, explicit: false }));
  }
  if (!stats.isDirectory()) return [{ path, explicit: true }];
  return Array.from(walk(path, new Set()), (found) => ({ path: found, explicit: false }));
}

/** The files that `paths` name, each once: in the order given, and by name within a folder or a glob. */
export function findFiles(paths: readonly string[], matchGlob: GlobMatcher): FoundFile[] {
  const files = new Map<string, FoundFile>();
  for (const file of paths.flatMap((path) => expand(path, matchGlob))) {
    const key = resolve(file.path);
    if (file.explicit || !files.has(key)) files.set(key, file);
  }
  return [...files.values()];
}

/** Like `findFiles`, and loads the glob library only for a path that needs it. */
export async function findFilesLazily(paths: readonly string[]): Promise<FoundFile[]> {
  const hasGlob = paths.some((path) => GLOB_CHARACTER.test(path));
  return findFiles(paths, hasGlob ? (await import("./glob.js")).matchGlob : () => []);
}
