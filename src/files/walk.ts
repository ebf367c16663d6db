import { type Dirent, readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { InputError } from "../core/index.js";
import { unreadable } from "../yaml/index.js";
import loadTinyglobby from "./load-tinyglobby.cjs";

/** Not tools' folders, nor the `._name` files that macOS leaves in archives. */
export function isSearched(name: string): boolean {
  return name !== ".git" && name !== "node_modules" && !name.startsWith("._") && !name.startsWith("..");
}

export function hasYamlExtension(path: string): boolean {
  return /\.(?:ya?ml|json)$/i.test(path);
}

function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

export function isFolder(path: string): boolean {
  return statOf(path)?.isDirectory() ?? false;
}

/** A link stands for its target. A dangling one stands for a file, so that reading it reports it. */
function followed(entry: Dirent, folder: string): Dirent {
  if (!entry.isSymbolicLink()) return entry;
  const target = statOf(join(folder, entry.name));
  return Object.assign(entry, { isFile: () => target?.isFile() ?? true, isDirectory: () => !!target?.isDirectory() });
}

/** The YAML and JSON files below a folder, by name. No folder is entered twice. */
function filesBelow(root: string, visited = new Set<string>()): string[] {
  const faults: Error[] = [];
  // tinyglobby would pass over what it cannot read, and a file that is passed over looks like a valid one.
  const entriesOf = (folder: string) => {
    try {
      const real = realpathSync.native(folder);
      const entries = visited.has(real) ? [] : readdirSync(folder, { withFileTypes: true });
      visited.add(real);
      return entries
        .filter(({ name }) => isSearched(name))
        .sort((a, b) => (a.name < b.name ? -1 : 1))
        .map((entry) => followed(entry, folder));
    } catch (error) {
      faults.push(unreadable(folder, error));
      return [];
    }
  };
  const fs = { readdirSync: entriesOf as unknown as typeof readdirSync };
  const paths = loadTinyglobby().globSync("**", { cwd: root, dot: true, followSymbolicLinks: false, fs });
  if (faults[0]) throw faults[0];
  return paths.filter(hasYamlExtension).map((path) => join(root, path));
}

/** The YAML and JSON files that a glob matches, and those below the folders that it matches. */
function filesMatching(pattern: string): string[] {
  const ignore = pattern.includes("node_modules") ? [] : ["**/node_modules/**"];
  const options = { absolute: isAbsolute(pattern), ignore, onlyFiles: false, expandDirectories: false };
  const visited = new Set<string>();
  const matches = loadTinyglobby().globSync(pattern, options).sort();
  return matches.flatMap((match) => {
    if (isFolder(match)) return filesBelow(match, visited);
    // `*.yaml.txt` asks for its files by name, and `apps/*` does not ask for a README.
    return hasYamlExtension(match) || !pattern.endsWith("*") ? [match] : [];
  });
}

const GLOB_CHARACTER = /[*?[{(]/;

/** The files that one file, folder or glob stands for. Only a file stands for itself. */
export function expand(path: string): string[] {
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

/** The folder in which the search for a folder or a glob starts. */
export function startOf(path: string): string {
  return isFolder(path) || path === dirname(path) ? path : startOf(dirname(path));
}
