// Pure functions over the built-in types: node state, pool membership and status, and rollouts.
// All that is exported here is public. `reading.ts` is a second entry for commands, and loads no TypeBox.
export {
  type ConditionStatus,
  type ConditionType,
  findCondition,
  isConditionTrue,
  type MachineConfigPoolCondition,
  type MachineConfigPoolConditionType,
  type MachineConfigPoolStatus,
  type MachineOSBuildConditionType,
  type PoolConditionUpdate,
  setPoolCondition,
} from "./conditions.js";
export {
  type DigestReference,
  digestReferenceErrors,
  isDigestReference,
  parseDigestReference,
} from "./image-reference.js";
export * from "./kinds.js";
export { poolMembers, poolsForNode } from "./membership.js";
export { type AnnotationKey, Annotations, type DaemonState, type LabelKey, Labels, NOT_YET_SET } from "./names.js";
export { type CurrentPhase, currentPhase, describeMachineConfigNode } from "./node-progress.js";
export {
  type MachineConfigNodeCondition,
  type MachineConfigNodeStatus,
  type NodeReport,
  type ReportContext,
  reportNodeCondition,
} from "./node-report.js";
export { type NodeState, nodeState, retargetNode } from "./node-state.js";
export { machineConfigNodeFor, machineConfigNodeVersions, type NodeVersions } from "./node-versions.js";
export type { ClusterState, NodeLike } from "./objects.js";
export { type MachineConfigNodeConditionType, PHASE_TREE, type Phase, type PhaseStep } from "./phases.js";
export {
  type PinProgress,
  pinnedImageSetsForNode,
  pinnedImageSetsForPool,
  reportPinnedImageSets,
} from "./pinned-sets.js";
export { computePoolStatus, isPinningInProgress, isPoolDone } from "./pool-status.js";
export {
  maxUnavailable,
  planRollout,
  type RolloutHold,
  type RolloutOptions,
  type RolloutPlan,
  relabelNode,
} from "./rollout.js";
export { matchesSelector } from "./selector.js";
export { type Layering, type PoolTarget, poolTarget } from "./target.js";
export { type Release, type UpgradeProgress, upgradeProgress } from "./upgrade.js";
