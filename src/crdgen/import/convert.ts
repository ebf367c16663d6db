import {
  type CrdManifest,
  differingPaths,
  formatPath,
  getOwn,
  InputError,
  type InputLocation,
  isInputError,
  type Path,
} from "../../core/index.js";
import type { CrdDefinition } from "../../schema/definition.js";
import { asManifest } from "../../validation/index.js";
import { buildManifest } from "../manifest.js";
import { rootOf, writeDefinition } from "./definition.js";
import { declarationsOf, type Expression, evaluate } from "./expression.js";
import { KubernetesTypes } from "./kubernetes-types.js";
import { moduleTexts } from "./module-text.js";
import { shareFields, sharePatterns } from "./repeats.js";
import { SchemaWriter } from "./schema-writer.js";

export interface CrdToConvert {
  manifest: unknown;
  /** The name of the manifest that the module generates, if not the usual one. */
  fileName?: string;
  locate?: (path: Path) => InputLocation;
}

export interface Converted {
  /** The module's source. */
  text: string;
  /** Where the generated CRD will differ from the original. */
  warnings: { path: Path; message: string }[];
}

/**
 * Turns manifests into a module each. What they have in common goes to `shared`, which they import from `sharedPath`.
 * Throws `InputError` for a manifest that is malformed, or that the kit cannot hold.
 */
export function convertCrds(
  inputs: readonly CrdToConvert[],
  sharedPath: string,
): { modules: Converted[]; shared?: string } {
  const crds = inputs.map(({ manifest, fileName, locate = () => ({}) }) => {
    const dropped: Path[] = [];
    const onDropped = (path: Path) => dropped.push(path);
    return { manifest: asManifest(manifest, locate, { omit: "nulls", onDropped }), dropped, fileName, locate };
  });
  const roots = crds.flatMap(({ manifest }) => manifest.spec.versions.map(rootOf));
  const kubernetes = new KubernetesTypes(roots);
  const writer = new SchemaWriter(roots, kubernetes);
  const plans = crds.map((crd) => ({
    ...crd,
    definition: writeDefinition(crd.manifest, crd.fileName, writer),
    kind: crd.manifest.spec.names.kind,
    parts: typedParts(crd.manifest),
  }));

  const definitions = plans.map(({ definition }) => definition);
  const constants = () => [...declarationsOf(definitions)].filter(({ role }) => role !== "kubernetes");
  kubernetes.keepUsedBy([...definitions, ...constants().map(({ value }) => value)]);
  shareFields(constants());
  sharePatterns(constants());

  const { texts, shared } = moduleTexts(plans, sharedPath);
  const warning = (reason: string) => (path: Path) => ({ path, message: `${formatPath(path)} ${reason}` });
  const modules = plans.map(({ manifest, dropped, definition, locate }, index) => {
    const changed = differingPaths(manifest.spec, generatedSpec(definition, locate), ["spec"]);
    const warnings = [
      ...dropped.filter(([top]) => top === "spec").map(warning("is left out: it is null or unknown to the server")),
      ...changed.map(warning("will not be generated as it is written here")),
    ];
    return { text: texts[index] ?? "", warnings };
  });
  return { modules, shared };
}

function typedParts({ spec: { versions } }: CrdManifest): string[] {
  const stored = versions.find(({ storage }) => storage) ?? versions[0];
  return ["spec", "status"].filter((name) => stored && getOwn(rootOf(stored).properties ?? {}, name));
}

function generatedSpec(definition: Expression, locate: (path: Path) => InputLocation): unknown {
  try {
    return buildManifest(evaluate(definition) as CrdDefinition, new Set())?.spec;
  } catch (error) {
    if (!isInputError(error)) throw error;
    throw new InputError(`cannot import ${error.reason}`, locate([]));
  }
}
