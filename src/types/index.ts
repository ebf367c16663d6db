import { machineConfigCrd } from "./machine-config.js";
import { machineConfigNodeCrd } from "./machine-config-node.js";
import { machineConfigPoolCrd } from "./machine-config-pool.js";
import { machineOSBuildCrd } from "./machine-os-build.js";
import { machineOSConfigCrd } from "./machine-os-config.js";
import { pinnedImageSetCrd } from "./pinned-image-set.js";

export { type ClusterProfile, type FeatureGate, type FeatureSet, machineConfigurationFeatures } from "./features.js";
export { type MachineConfig, machineConfigCrd } from "./machine-config.js";
export { type MachineConfigNode, machineConfigNodeCrd } from "./machine-config-node.js";
export { type MachineConfigPool, machineConfigPoolCrd } from "./machine-config-pool.js";
export { type MachineOSBuild, machineOSBuildCrd } from "./machine-os-build.js";
export { type MachineOSConfig, machineOSConfigCrd } from "./machine-os-config.js";
export { type PinnedImageSet, pinnedImageSetCrd } from "./pinned-image-set.js";

export const machineConfigurationCrds = [
  machineConfigCrd,
  machineConfigNodeCrd,
  machineConfigPoolCrd,
  machineOSBuildCrd,
  machineOSConfigCrd,
  pinnedImageSetCrd,
] as const;
