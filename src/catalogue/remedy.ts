import type { CrdManifest } from "../core/index.js";
import { featuresOf } from "../crdgen/index.js";
import { machineConfigurationFeatures } from "../types/features.js";
import { chooseVariants, clustersOf, type GateSelection } from "../variants/index.js";
import { builtInFor } from "./built-in.js";
import type { ChosenCrds } from "./chosen-crds.js";
import { generateFor } from "./crd-source.js";
import type { KindSchema } from "./kind-schema.js";

/** How to get a variant of a schema that passes a test, such as having a field: "needs the gate ...". */
export function remedyFor(
  { manifest, crd }: KindSchema,
  { selection, variants }: ChosenCrds,
  allows: (manifest: CrdManifest | undefined) => boolean,
): string | undefined {
  const others = variants.get(manifest.metadata.name) ?? [];
  const featureSets = [...new Set(others.flatMap(({ annotations }) => clustersOf(annotations).featureSets))]
    .filter((featureSet) => chooseVariants(others, { ...selection, featureSet }).some((each) => allows(each.manifest)))
    .join(", ");

  const definition = crd?.generated?.definition;
  const { group, names } = manifest.spec;
  const allowsWith = (gates: GateSelection["featureGates"]) => {
    const other = { ...selection, featureGates: { ...selection.featureGates, ...gates } };
    return allows(definition ? generateFor(definition, other)?.manifest : builtInFor(group, names.kind, other));
  };
  const { gates } = definition ? featuresOf(definition) : machineConfigurationFeatures;
  const gate = allowsWith({}) ? undefined : gates.find((each) => allowsWith({ [each]: true }));
  if (!gate) return featureSets ? `is only in the feature sets ${featureSets} (--feature-set)` : undefined;
  const how = crd && !definition ? featureSets && `feature sets ${featureSets}` : `--feature-gates ${gate}=true`;
  return `needs the gate ${gate}${how && ` (${how})`}`;
}
