import { memoize } from "../core/index.js";
import { buildManifest } from "../crdgen/manifest.js";
import { buildVariants, type CrdVariant } from "../crdgen/variants.js";
import type { CrdDefinition } from "../schema/definition.js";
import { formatDemands, type GateDemand } from "../suites/suite.js";
import { machineConfigurationCrds } from "../types/index.js";
import { enabledGates, type FeatureTable, type GateSelection, NO_FEATURES } from "../variants/index.js";
import { gateStates } from "./built-in-gates.js";
import type { CrdSource, Variant } from "./sources.js";

/** Generates a definition's manifests once a suite asks for them. */
export function definitionSource(definitions: readonly CrdDefinition[], description: string): CrdSource {
  const named = (crdName: string) => definitions.filter(({ name }) => name === crdName);
  return {
    description,
    variantsOf: memoize((crdName: string) => named(crdName).flatMap(variantsOf)),
    makeVariant: (crdName, gates) => named(crdName).map((definition) => variantWith(gates, definition))[0],
  };
}

export function builtInSource(): CrdSource {
  return definitionSource(machineConfigurationCrds, "the built-in definitions");
}

function variantsOf(definition: CrdDefinition): Variant[] {
  const table = definition.features ?? NO_FEATURES;
  return buildVariants(definition).map((variant) => ({
    file: variant.fileName,
    manifest: variant.manifest,
    gates: gateStates(table, representative(variant, table)),
  }));
}

/** As for a manifest file: the first profile, and the default feature set if the variant serves them all. */
function representative({ featureSets, clusterProfiles }: CrdVariant, table: FeatureTable): GateSelection {
  const servesAll = featureSets.length === Object.keys(table.featureSets).length;
  return {
    clusterProfile: clusterProfiles.toSorted()[0],
    featureSet: servesAll ? undefined : featureSets.toSorted()[0],
  };
}

function variantWith(demands: readonly GateDemand[], definition: CrdDefinition): Variant | undefined {
  const table = definition.features ?? NO_FEATURES;
  // Gate files know more gates than a definition does.
  const relevant = demands.filter(({ name }) => table.gates.includes(name));
  const featureGates = Object.fromEntries(relevant.map(({ name, enabled }) => [name, enabled]));
  const manifest = buildManifest(definition, enabledGates(table, { featureGates }));
  return manifest && { file: `${definition.name} with ${formatDemands(demands)}`, manifest };
}
