import type { GateStates, GateTable } from "../runner/sources.js";
import { enabledGates, type FeatureTable, type GateSelection } from "../schema/features.js";
import { machineConfigurationFeatures as features } from "../types/features.js";

export function gateStates(table: FeatureTable, selection: GateSelection): GateStates {
  const enabled = enabledGates(table, selection);
  return new Map(table.gates.map((gate) => [gate, enabled.has(gate)]));
}

export function builtInGates(): GateTable {
  const rows = features.profiles.flatMap((clusterProfile) =>
    Object.keys(features.featureSets).map((featureSet) => ({
      profiles: [features.annotations.profiles[clusterProfile]],
      featureSet,
      majorVersions: [],
      gates: gateStates(features, { featureSet, clusterProfile }),
    })),
  );
  return { description: "the built-in gate table", rows };
}
