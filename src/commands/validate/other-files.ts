import { existsSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { InputError, isObject, type Json } from "../../core/index.js";
import type { Input } from "../../files/inputs.js";
import { Entry, entriesOf } from "../results/index.js";
import { KUSTOMIZATION } from "./classify.js";

const JSON_COMMENT = /^[ \t]*\/[/*]/m;

/** A file that cannot be read is reported when its own turn comes. */
function textMatches(input: Input, pattern: RegExp): boolean {
  try {
    for (const chunk of input.text()) if (pattern.test(chunk)) return true;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  return false;
}

function isHelmTemplate(input: Input): boolean {
  const { path } = input;
  const steps = path.includes("templates") ? resolve(path).split(sep) : [];
  const isInChart = steps.some(
    (step, index) => step === "templates" && existsSync(join(steps.slice(0, index).join(sep), "Chart.yaml")),
  );
  return isInChart && textMatches(input, /\{\{/);
}

/** Such as `tsconfig.json` and an editor's settings. */
function isJsonWithComments(input: Input): boolean {
  return /\.json$/i.test(input.path) && !textMatches(input, /apiVersion/) && textMatches(input, JSON_COMMENT);
}

/** The files that the kustomizations list under `fields`. An item is a path, or has one. */
function listedFiles(kustomizations: readonly Entry[], fields: readonly string[]): Set<string> {
  const files = new Set<string>();
  for (const { input, value } of kustomizations) {
    const items = fields.flatMap((field): Json => (isObject(value) && value[field]) || []);
    for (const item of items) {
      const path = isObject(item) ? item.path : item;
      if (typeof path === "string") files.add(resolve(dirname(input.path), path));
    }
  }
  return files;
}

function kustomizePatches(inputs: readonly Input[]): Set<string> {
  const kustomizations = inputs
    .filter(({ path }) => KUSTOMIZATION.test(basename(path)))
    .flatMap((input) => [...entriesOf(input)].filter((entry) => entry instanceof Entry));
  const patches = listedFiles(kustomizations, ["patches", "patchesStrategicMerge"]);
  for (const resource of listedFiles(kustomizations, ["resources"])) patches.delete(resource);
  return patches;
}

/** Files in a folder that would pass for broken or invalid manifests but are none, each with what it is. */
export function findOtherFiles(inputs: readonly Input[]): Map<Input, string> {
  const patches = kustomizePatches(inputs);
  const others = new Map<Input, string>();
  for (const input of inputs.filter(({ explicit }) => !explicit)) {
    if (patches.size > 0 && patches.has(resolve(input.path))) {
      others.set(input, "a kustomize patch: pipe in what `kustomize build` renders");
    } else if (isHelmTemplate(input)) others.set(input, "a Helm template: pipe in what `helm template` renders");
    else if (isJsonWithComments(input)) others.set(input, "not a manifest");
  }
  return others;
}
