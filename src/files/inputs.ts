import { createReadStream, statSync } from "node:fs";
import { resolve } from "node:path";
import { InputError } from "../core/index.js";
import { decodeText, unreadable } from "../yaml/index.js";
import { findFilesLazily } from "./find.js";
import { fileInput, type Input } from "./input.js";

export const STDIN = "-";
const STDIN_NAME = "<stdin>";

export type { Input };

let standardInput: Promise<Input> | undefined;

function readStandardInput(): Promise<Input> {
  standardInput ??= pipedInput(STDIN_NAME, process.stdin);
  return standardInput;
}

/** With no path, the input is what is piped in. */
export async function pathsOrPipe(paths: readonly string[]): Promise<readonly string[]> {
  if (paths.length > 0) return paths;
  if (!process.stdin.isTTY) for (const text of (await readStandardInput()).text()) if (text !== "") return [STDIN];
  throw new InputError("nothing to validate: name files or folders, or pipe manifests in");
}

/** A pipe is kept in memory and not in a temporary file: rendered charts hold secrets. */
async function pipedInput(path: string, stream: AsyncIterable<Buffer>): Promise<Input> {
  const chunks: Buffer[] = [];
  try {
    for await (const chunk of stream) chunks.push(chunk);
  } catch (error) {
    throw unreadable(path, error);
  }
  return { path, explicit: true, text: () => decodeText(chunks) };
}

/** The inputs that files, folders, globs and `-` name, less the files that `excluded` names in the same way. */
export async function findInputs(paths: readonly string[], excluded: readonly string[] = []): Promise<Input[]> {
  const files = await findFilesLazily(paths.filter((path) => path !== STDIN));
  const unwanted = await findExcluded(excluded);
  const inputs = paths.includes(STDIN) ? [await readStandardInput()] : [];
  for (const { path, explicit } of files) {
    if (unwanted.has(resolve(path))) continue;
    const isPipe = explicit && !statSync(path).isFile();
    inputs.push(isPipe ? await pipedInput(path, createReadStream(path)) : fileInput({ path, explicit }));
  }
  return inputs;
}

/** It is no mistake to exclude what is not there. */
export async function findExcluded(paths: readonly string[]): Promise<Set<string>> {
  const excluded = new Set<string>();
  for (const path of paths) {
    try {
      for (const file of await findFilesLazily([path])) excluded.add(resolve(file.path));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
  return excluded;
}
