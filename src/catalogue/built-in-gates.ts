import { machineConfigurationFeatures as features } from "../types/index.js";
import { enabledGates, type FeatureTable, type GateSelection } from "../variants/index.js";
import type { GateStates, GateTable } from "./sources.js";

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
