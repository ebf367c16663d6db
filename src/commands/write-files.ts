import { mkdirSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError, isInputError, messageOf } from "../core/index.js";

/** A missing `before` means a new file, and a missing `after` one to remove. */
export interface FileChange {
  path: string;
  before?: string;
  after?: string;
}

const TEMPORARY = /^\.crdbox-(\d+)-\d+\.tmp$/;
const INTERRUPTS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Stages every file beside its place before it moves any, so that a full disk leaves the old ones whole. */
export function applyChanges(folder: string, changes: readonly FileChange[]): void {
  const staged = new Map<string, string>();
  holdInterrupts();
  withFileErrors(folder, () => {
    for (const parent of new Set([folder, ...changes.map(({ path }) => dirname(path))])) removeLeftovers(parent);
    try {
      for (const { path, after } of changes) {
        if (after === undefined) continue;
        mkdirSync(dirname(path), { recursive: true });
        const temporary = join(dirname(path), `.crdbox-${process.pid}-${staged.size}.tmp`);
        staged.set(path, temporary);
        writeFileSync(temporary, after);
      }
      for (const [path, temporary] of staged) renameSync(temporary, path);
    } finally {
      for (const temporary of staged.values()) rmSync(temporary, { force: true });
    }
    for (const { path, after } of changes) if (after === undefined) rmSync(path, { force: true });
  });
}

function release(signal?: NodeJS.Signals): void {
  for (const interrupt of INTERRUPTS) process.off(interrupt, release);
  if (signal && process.listenerCount(signal) === 0) process.kill(process.pid, signal);
}

/** A signal with a listener waits for the event loop, and so for the end of the writing. */
function holdInterrupts(): void {
  if (process.listeners("SIGINT").includes(release)) return;
  for (const interrupt of INTERRUPTS) process.on(interrupt, release);
  // Only the second turn of the loop is sure to come after it has looked for signals.
  setImmediate(() => setImmediate(release));
}

/** What a process left that was killed outright. */
function removeLeftovers(folder: string): void {
  for (const name of namesIn(folder)) {
    const pid = TEMPORARY.exec(name)?.[1];
    if (pid && !isRunning(Number(pid))) rmSync(join(folder, name), { force: true });
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** Sorted, and none if there is no such folder. */
export function namesIn(folder: string): string[] {
  return statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(folder).sort() : [];
}

export function withFileErrors<T>(folder: string, work: () => T): T {
  try {
    if (statSync(folder, { throwIfNoEntry: false })?.isDirectory() === false)
      throw new InputError("is not a folder", { file: folder });
    return work();
  } catch (error) {
    throw isInputError(error) ? error : new InputError(`cannot use this folder: ${messageOf(error)}`, { file: folder });
  }
}
