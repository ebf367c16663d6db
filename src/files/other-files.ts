import { existsSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { isObject, type Json } from "../core/index.js";
import { parseYaml } from "../yaml/index.js";
import { type Input, mentions, textOf, unlessUnreadable } from "./input.js";

export const KUSTOMIZATION = /^kustomization(?:\.ya?ml)?$/i;
const JSON_COMMENT = /^[ \t]*\/[/*]/m;

function isHelmTemplate(input: Input): boolean {
  const steps = input.path.includes("templates") ? resolve(input.path).split(sep) : [];
  const isInChart = steps.some(
    (step, index) => step === "templates" && existsSync(join(steps.slice(0, index).join(sep), "Chart.yaml")),
  );
  return isInChart && mentions(input, "{{");
}

/** Such as `tsconfig.json` and an editor's settings. */
function isJsonWithComments(input: Input): boolean {
  return /\.json$/i.test(input.path) && !mentions(input, "apiVersion") && JSON_COMMENT.test(textOf(input));
}

function kustomizePatches(inputs: readonly Input[]): Set<string> {
  const kustomizations = inputs
    .filter(({ path }) => KUSTOMIZATION.test(basename(path)))
    .map((input) => ({
      folder: dirname(input.path),
      value: unlessUnreadable(() => parseYaml(textOf(input))[0]?.value),
    }));
  /** An item is a path, or has one. */
  const listedUnder = (field: string) =>
    kustomizations.flatMap(({ folder, value }) =>
      [(isObject(value) && value[field]) || []]
        .flat()
        .map((item: Json) => (isObject(item) ? item.path : item))
        .flatMap((path) => (typeof path === "string" ? resolve(folder, path) : [])),
    );
  const patches = new Set(["patches", "patchesStrategicMerge"].flatMap(listedUnder));
  for (const resource of listedUnder("resources")) patches.delete(resource);
  return patches;
}

/** Files in a folder that would pass for broken or invalid manifests but are none, each with what it is. */
export function findOtherFiles(inputs: readonly Input[]): Map<Input, string> {
  const patches = kustomizePatches(inputs);
  const others = new Map<Input, string>();
  for (const input of inputs.filter(({ explicit }) => !explicit)) {
    if (patches.size > 0 && patches.has(resolve(input.path))) {
      others.set(input, "a kustomize patch: pass --render to check what it makes");
    } else if (unlessUnreadable(() => isHelmTemplate(input))) {
      others.set(input, "a Helm template: pipe in what `helm template` renders");
    } else if (unlessUnreadable(() => isJsonWithComments(input))) others.set(input, "not a manifest");
  }
  return others;
}
