// The `${NAME}` variables that Flux or envsubst fills in before a manifest is applied.
import { isObject, type Path } from "../../../core/index.js";
import { readSource, type Source, SourceDocument } from "../../../yaml/index.js";
import type { Entry, LocatedWarning } from "../../results/index.js";
import { stringsIn } from "../unjudged.js";
import { expand } from "./expand.js";
import type { Values } from "./values.js";

export { readValues, type Values, valuesIn } from "./values.js";

const SWITCH = "kustomize.toolkit.fluxcd.io/substitute";

function isSwitchedOff(source: Source): boolean {
  const document = source.text.includes(SWITCH) && readSource(source);
  const metadata = document instanceof SourceDocument && isObject(document.value) && document.value.metadata;
  if (!isObject(metadata)) return false;
  return [metadata.labels, metadata.annotations].some((each) => isObject(each) && each[SWITCH] === "disabled");
}

export class Variables {
  private readonly unset = new Set<string>();

  /** Without `isComplete`, the cluster may hold values that we cannot see. */
  constructor(
    private readonly values: Values,
    private readonly isComplete = true,
  ) {}

  /** Works on text, so that `${COUNT}` can become a number. Line breaks in a value are dropped, as Flux does. */
  readonly fillIn = (source: Source): Source => {
    if (!source.text.includes("$") || isSwitchedOff(source)) return source;
    const text = expand(source.text, (name, hasDefault) => {
      if (!hasDefault && !this.values.has(name)) this.unset.add(name);
      return this.values.get(name)?.replaceAll("\n", "");
    });
    return { ...source, text };
  };

  /** A warning for each variable that was left in an object, where it first stands. */
  warnings(entry: Entry): LocatedWarning[] {
    if (!this.isComplete || this.unset.size === 0 || isSwitchedOff(entry.document.source)) return [];
    const paths = new Map<string, Path>();
    for (const [path, text] of stringsIn(entry.value)) {
      for (const [, name = ""] of text.matchAll(/\$\{#?(\w+)/g)) {
        if (this.unset.has(name) && !paths.has(name)) paths.set(name, path);
      }
    }
    return Array.from(paths, ([name, path]) => entry.warning(`the variable ${name} has no value`, path));
  }
}
