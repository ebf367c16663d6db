import type { FeatureTable } from "../variants/index.js";

const GATES = [
  "ImageModeStatusReporting",
  "IrreconcilableMachineConfig",
  "NoRegistryClusterInstall",
  "OSStreams",
] as const;

const STABLE = {
  SelfManagedHA: ["IrreconcilableMachineConfig", "NoRegistryClusterInstall", "OSStreams"],
  Hypershift: ["IrreconcilableMachineConfig", "OSStreams"],
} as const;

const PREVIEW = {
  SelfManagedHA: [...STABLE.SelfManagedHA, "ImageModeStatusReporting"],
  Hypershift: [...STABLE.Hypershift, "ImageModeStatusReporting"],
} as const;

export type FeatureGate = (typeof GATES)[number];

/** OpenShift's feature sets and cluster profiles, as far as they touch this API. */
export const machineConfigurationFeatures = {
  gates: GATES,
  profiles: ["SelfManagedHA", "Hypershift"],
  featureSets: {
    Default: STABLE,
    OKD: STABLE,
    TechPreviewNoUpgrade: PREVIEW,
    DevPreviewNoUpgrade: PREVIEW,
    // An administrator may turn on any gate here, so the schema must allow for all of them.
    CustomNoUpgrade: GATES,
  },
  annotations: {
    featureSet: "release.openshift.io/feature-set",
    profiles: {
      SelfManagedHA: "include.release.openshift.io/self-managed-high-availability",
      Hypershift: "include.release.openshift.io/ibm-cloud-managed",
    },
  },
} as const satisfies FeatureTable<FeatureGate>;

export type FeatureSet = keyof typeof machineConfigurationFeatures.featureSets;
export type ClusterProfile = (typeof machineConfigurationFeatures.profiles)[number];
