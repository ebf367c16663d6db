import { resolve } from "node:path";

export interface Origin {
  /** The CRD's name. */
  name: string;
  file: string;
}

const MAX_NAME = 160;
const MAX_SUFFIX = 60;

/** A name that is a plain file on every system, whatever the text. */
function safe(text: string, maxLength: number): string {
  return text
    .replace(/[^A-Za-z0-9._-]+/g, "_")
    .replace(/^[.-]+/, "_")
    .slice(0, maxLength);
}

const wordsOf = (file: string): string[] => resolve(file).match(/[A-Za-z0-9]+/g) ?? [];

/** The words of a path that not all of `files` have, such as `TechPreview`. */
function distinguishing(file: string, files: string[]): string {
  const others = files.map(wordsOf);
  return wordsOf(file)
    .filter((word) => !others.every((words) => words.includes(word)))
    .join("-");
}

/** A file name without its extension for each CRD. No two are alike, even where case does not count. */
export function fileStems(origins: readonly Origin[]): string[] {
  const taken = new Set<string>();
  return origins.map(({ name, file }) => {
    const namesakes = origins.filter((other) => other.name === name).map((other) => other.file);
    const wanted = [safe(name, MAX_NAME), safe(distinguishing(file, namesakes), MAX_SUFFIX)].filter(Boolean).join("-");
    let stem = wanted;
    for (let count = 2; taken.has(stem.toLowerCase()); count++) stem = `${wanted}-${count}`;
    taken.add(stem.toLowerCase());
    return stem;
  });
}

/** The module for what the CRDs of a group share. It has a folder of its own, so that `*.ts` names only definitions. */
export const sharedStem = (group: string): string => `shared/${safe(group, MAX_NAME).toLowerCase()}`;
