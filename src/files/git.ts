import { spawnSync } from "node:child_process";
import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { InputError } from "../core/index.js";
import { decodeText, MIB } from "../yaml/index.js";
import { type Input, STDIN } from "./input.js";
import { hasYamlExtension, isSearched } from "./walk.js";

interface TreeEntry {
  isSubmodule: boolean;
  id: string;
  size: number;
  path: string;
}

const BATCH_BYTES = 16 * MIB;
const CHUNK_BYTES = 64 * 1024;
/** A line of `git ls-tree --long` for a submodule, or a file that is not a link. */
const TREE_ENTRY = /^(?:160000 commit|100\d+ blob) (\w+) +(-|\d+)\t(.*)$/s;

function git(root: string, args: string[], input?: string): Buffer {
  const { status, error, stdout, stderr } = spawnSync("git", args, { cwd: root, input, maxBuffer: 2 ** 31 });
  if (status === 0) return stdout;
  throw new InputError(`--old-ref: ${error ? `cannot run git: ${error.message}` : stderr.toString().trim()}`);
}

function* selfAndParents(path: string): Generator<string> {
  yield path;
  if (dirname(path) !== path) yield* selfAndParents(dirname(path));
}

function rootOf(path: string): string {
  for (const folder of selfAndParents(path)) if (existsSync(join(folder, ".git"))) return folder;
  throw new InputError("--old-ref needs a git repository, and this is in none", { file: path });
}

function listTree(root: string, ref: string): TreeEntry[] {
  let listing: string;
  try {
    listing = git(root, ["ls-tree", "-r", "-z", "--long", "--end-of-options", ref]).toString();
  } catch (error) {
    const { message } = error as InputError;
    throw new InputError(`${message} (is ${JSON.stringify(ref)} fetched in ${root}? A shallow clone may lack it)`);
  }
  return listing.split("\0").flatMap((line) => {
    const [, id, size, name] = TREE_ENTRY.exec(line) ?? [];
    return id && name ? [{ isSubmodule: size === "-", id, size: Number(size), path: join(root, name) }] : [];
  });
}

function* chunksOf(bytes: Buffer): Generator<Buffer> {
  for (let at = 0; at < bytes.length; at += CHUNK_BYTES) yield bytes.subarray(at, at + CHUNK_BYTES);
}

function* readBlobs(root: string, blobs: TreeEntry[]): Generator<Input> {
  while (blobs.length > 0) {
    let count = 0;
    for (let bytes = 0; count < blobs.length && bytes < BATCH_BYTES; count++) bytes += blobs[count]?.size ?? 0;
    const batch = blobs.splice(0, count);
    const output = git(root, ["cat-file", "--batch"], batch.map(({ id }) => `${id}\n`).join(""));
    let offset = 0;
    for (const { path, size } of batch) {
      const start = output.indexOf("\n", offset) + 1;
      offset = start + size + 1;
      yield { path, explicit: false, text: () => decodeText(chunksOf(output.subarray(start, start + size))) };
    }
  }
}

/** A pipe has no past of its own, so the current folder stands for it. Globs are passed over. */
function realPaths(paths: readonly string[]): Set<string> {
  const real = new Set<string>();
  for (const path of paths) {
    if (path !== STDIN && !existsSync(path)) continue;
    const stats = path === STDIN ? undefined : statSync(path);
    real.add(realpathSync.native(stats?.isFile() || stats?.isDirectory() ? path : "."));
  }
  return real;
}

/**
 * The files at `ref` that lie at or under `paths`, and those that have since been removed, because an object may
 * have moved from there. A submodule is read at the commit that `ref` pins.
 */
export function* filesAtRef(ref: string, paths: readonly string[], leftOut: readonly string[]): Generator<Input> {
  const scope = realPaths(paths);
  const unwanted = realPaths(leftOut);
  const roots = new Set(Array.from(scope, rootOf));

  function* filesOf(root: string, commit: string): Generator<Input> {
    const isWanted = ({ path }: TreeEntry) => {
      if (unwanted.has(path)) return false;
      if (scope.has(path)) return true;
      if (!hasYamlExtension(path) || !relative(root, path).split(sep).every(isSearched)) return false;
      return [...selfAndParents(path)].some((parent) => scope.has(parent)) || !existsSync(path);
    };
    const entries = listTree(root, commit);
    yield* readBlobs(
      root,
      entries.filter((entry) => !entry.isSubmodule && isWanted(entry)),
    );
    for (const { isSubmodule, path, id } of entries) if (isSubmodule && roots.has(path)) yield* filesOf(path, id);
  }

  for (const root of roots) {
    const isNested = [...selfAndParents(root)].slice(1).some((parent) => roots.has(parent));
    if (!isNested) yield* filesOf(root, ref);
  }
}
