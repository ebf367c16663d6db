import { mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { ChosenCrds, findCrds } from "../catalogue/index.js";
import { InputError, messageOf } from "../core/index.js";
import { FileFilter } from "../files/index.js";
import { type ApiServer, type ServerOptions, startServer } from "../server/index.js";
import type { GateSelection } from "../variants/index.js";

export interface ServeOptions extends ServerOptions, GateSelection {
  crd?: string[];
  exclude?: string[];
  /** The file to write the server's kubeconfig to. */
  kubeconfig?: string;
}

export interface Serving {
  server: ApiServer;
  crdNames: string[];
  notes: string[];
}

/** Starts a server, and writes its kubeconfig once it is ready. Stopping the server removes that file. */
export async function serve(options: ServeOptions): Promise<Serving> {
  const { kubeconfig: file } = options;
  if (file !== undefined) requireReplaceable(file);
  const filter = new FileFilter({ exclude: options.exclude });
  const chosen = new ChosenCrds(await findCrds(options.crd ?? [], { filter, isCrdFlag: true }), options);
  const crds = chosen.all();
  const server = await startServer(crds, options);
  try {
    if (file !== undefined) writeWhole(file, server.kubeconfig);
  } catch (error) {
    await server.stop();
    throw new InputError(`cannot write the kubeconfig: ${messageOf(error)}`, { file });
  }
  const stop = () => {
    // Left behind, it would tell the next run's scripts that a server is ready.
    if (file !== undefined && textIn(file)?.includes(`${server.url}\n`)) rmSync(file);
    return server.stop();
  };
  const notes = [...filter.warnings, ...chosen.notes];
  return { server: { ...server, stop }, crdNames: crds.map(({ name }) => name), notes };
}

/** Empty if there is no such file yet, and nothing if it is a folder, a device or unreadable. */
function textIn(file: string): string | undefined {
  try {
    const found = statSync(file, { throwIfNoEntry: false });
    return !found ? "" : found.isFile() ? readFileSync(file, "utf8") : undefined;
  } catch {
    return undefined;
  }
}

/** With other commands `--kubeconfig` names a file to read, so someone will pass the one with their credentials. */
function requireReplaceable(file: string): void {
  const text = textIn(file);
  if (text === undefined) throw new InputError("--kubeconfig must name a file that can be read and written", { file });
  // kubectl may have rewritten one of ours, as when its namespace was set.
  const names = [...text.matchAll(/^[- ]*name: (.*)/gm)].map(([, name]) => name);
  if (text.trim() === "" || (names.length > 0 && names.every((name) => name === "crdbox"))) return;
  throw new InputError("this file is not one that `crdbox serve` wrote, and would be lost: name another", { file });
}

/** Whoever waits for the file must never see half of it. */
function writeWhole(file: string, text: string): void {
  const draft = `${file}.${process.pid}.tmp`;
  mkdirSync(dirname(file), { recursive: true });
  try {
    writeFileSync(draft, text, { mode: 0o600 });
    renameSync(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
}
