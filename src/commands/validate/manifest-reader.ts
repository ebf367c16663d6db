import type { FileFilter, Input } from "../../files/index.js";
import type { Notice } from "../results/index.js";
import { realPath } from "./kustomizations.js";
import { type Manifests, plainManifests } from "./manifests.js";
import type { ValidateOptions } from "./options.js";

/** Turns files into what is deployed, in the same way for the new objects and the old. */
export class ManifestReader {
  private excluded?: Set<string>;

  constructor(
    private readonly options: ValidateOptions,
    private readonly filter: FileFilter,
    private readonly changed: ReadonlySet<string> | undefined,
  ) {}

  isExcluded(file: string): boolean {
    this.excluded ??= new Set(this.filter.excludedFiles.map(realPath));
    return this.excluded.has(file);
  }

  /** `originalOf` gives the file that a copy from git stands for. */
  async read(
    inputs: readonly Input[],
    { isCopy = false, originalOf = (file: string) => file } = {},
  ): Promise<[Manifests[], Notice[]]> {
    const { substitute = [], substituteFrom = [], old = [], oldRef, kustomizeFlag = [], onBuilt } = this.options;
    const hasValues = substitute.length + substituteFrom.length > 0;
    const { readValues, Variables } = hasValues ? await import("./variables/index.js") : {};
    const values = readValues?.(substituteFrom, substitute);
    // Nothing ties the files of a copy to the changed ones.
    const isChanged = (file: string) => isCopy || (this.changed?.has(originalOf(file)) ?? true);

    if (this.options.render) {
      const { render, findKustomize } = await import("./render/index.js");
      const isExcluded = (file: string) => this.isExcluded(originalOf(file));
      return render(inputs, { build: findKustomize(kustomizeFlag, onBuilt), values, isExcluded, isChanged, isCopy });
    }
    const variables = values && Variables && new Variables(values);
    const all = plainManifests(inputs, old.length > 0 || oldRef !== undefined, variables);
    if (this.changed) for (const each of all) each.isUnchanged = !isChanged(realPath(each.input.path));
    return [all, []];
  }
}
