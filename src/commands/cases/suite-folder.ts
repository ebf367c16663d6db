import { join, resolve } from "node:path";
import { originNotice, readGenerated, stamped } from "../gen/stamp.js";
import { applyChanges, type FileChange, namesIn, withFileErrors } from "../write-files.js";

const REMARK = "# The expectations are the validator's answers: they guard against change, and prove nothing right.";

/** The output folder. It replaces only files that an earlier run wrote and nobody has edited, and only on request. */
export class SuiteFolder {
  readonly #taken: Set<string>;
  readonly #changes = new Map<string, FileChange>();

  constructor(
    private readonly folder: string,
    crdsToReplace: ReadonlySet<string>,
  ) {
    const names = withFileErrors(folder, () => namesIn(folder));
    const isReplaced = (name: string) => {
      const { stamp } = (crdsToReplace.size > 0 && name.endsWith(".yaml") && readGenerated(join(folder, name))) || {};
      return stamp?.isIntact === true && crdsToReplace.has(decodeURI(stamp.source));
    };
    const replaced = withFileErrors(folder, () => names.filter(isReplaced));
    for (const path of replaced.map((name) => join(folder, name))) this.#changes.set(resolve(path), { path });
    // Some file systems do not tell upper from lower case.
    this.#taken = new Set(names.filter((name) => !replaced.includes(name)).map((name) => name.toLowerCase()));
  }

  replaces(file: string): boolean {
    return this.#changes.has(resolve(file));
  }

  /** Gives a suite a name that is free. Nothing is written yet. */
  add(crd: string, version: string, suites: string): { path: string; text: string } {
    const stem = `${crd}-${version}`.toLowerCase().replace(/[^\w.-]|^\./g, "_");
    let name = `${stem}.yaml`;
    for (let count = 2; this.#taken.has(name); count++) name = `${stem}-${count}.yaml`;
    this.#taken.add(name);
    const path = join(this.folder, name);
    const text = stamped(path, `# ${originNotice(crd)}\n${REMARK}\n${suites}`, encodeURI(crd));
    this.#changes.set(resolve(path), { path, after: text });
    return { path, text };
  }

  commit(): void {
    applyChanges(this.folder, [...this.#changes.values()]);
  }
}
