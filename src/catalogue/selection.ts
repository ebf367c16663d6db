import type { CrdManifest } from "../core/index.js";
import { InputError } from "../core/index.js";
import { machineConfigurationFeatures as features } from "../types/index.js";
import { enabledGates, type GateSelection } from "../variants/index.js";

/** The cluster to answer as, which decides between the variants of a CRD. */
export interface Selection {
  featureSet: string;
  clusterProfile: string;
  gates: ReadonlySet<string>;
}

export function resolveSelection(selection: GateSelection): Selection {
  const { featureSet = "Default", clusterProfile = features.profiles[0] } = selection;
  return { featureSet, clusterProfile, gates: enabledGates(features, selection) };
}

/** Reads `A=true,B=false`, given once or more. */
export function parseFeatureGates(lists: readonly string[]): Record<string, boolean> {
  const pairs = lists.flatMap((list) => list.split(",")).filter((pair) => pair.trim() !== "");
  return Object.fromEntries(
    pairs.map((pair) => {
      const [, gate, value] = /^\s*([^=\s]+)\s*=\s*(true|false)\s*$/i.exec(pair) ?? [];
      if (!gate) throw new InputError(`--feature-gates: ${JSON.stringify(pair)} is not Gate=true or Gate=false`);
      return [gate, value?.toLowerCase() === "true"];
    }),
  );
}

export function gatesLeftOff({ gates }: Selection): string[] {
  return features.gates.filter((gate) => !gates.has(gate));
}

/** The feature sets that a manifest's annotation names. None means all. */
export function featureSetsOf(manifest: CrdManifest): string[] {
  const names = manifest.metadata?.annotations?.[features.annotations.featureSet];
  return typeof names === "string" && names !== "" ? names.split(",").map((name) => name.trim()) : [];
}

export function servesProfile(manifest: CrdManifest, { clusterProfile }: Selection): boolean {
  const profiles = Object.entries(features.annotations.profiles)
    .filter(([, key]) => manifest.metadata?.annotations?.[key] === "true")
    .map(([profile]) => profile);
  return profiles.length === 0 || profiles.includes(clusterProfile);
}

export function servesSelection(manifest: CrdManifest, selection: Selection): boolean {
  const featureSets = featureSetsOf(manifest);
  return servesProfile(manifest, selection) && (featureSets.length === 0 || featureSets.includes(selection.featureSet));
}
