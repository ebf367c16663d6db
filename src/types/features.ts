import { type FeatureTable, OPENSHIFT_ANNOTATIONS } from "../variants/index.js";

const GATES = [
  "AdditionalStorageConfig",
  "GomaxprocsInjection",
  "ImageModeStatusReporting",
  "IrreconcilableMachineConfig",
  "NoRegistryClusterInstall",
  "OSStreams",
  "TLSGroupPreferences",
] as const;

const STABLE = {
  SelfManagedHA: ["AdditionalStorageConfig", "IrreconcilableMachineConfig", "NoRegistryClusterInstall", "OSStreams"],
  Hypershift: ["AdditionalStorageConfig", "IrreconcilableMachineConfig", "OSStreams"],
} as const;

const IN_PREVIEW = ["GomaxprocsInjection", "ImageModeStatusReporting", "TLSGroupPreferences"] as const;

const PREVIEW = {
  SelfManagedHA: [...STABLE.SelfManagedHA, ...IN_PREVIEW],
  Hypershift: [...STABLE.Hypershift, ...IN_PREVIEW],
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
  annotations: OPENSHIFT_ANNOTATIONS,
} as const satisfies FeatureTable<FeatureGate>;

export type FeatureSet = keyof typeof machineConfigurationFeatures.featureSets;
export type ClusterProfile = (typeof machineConfigurationFeatures.profiles)[number];
