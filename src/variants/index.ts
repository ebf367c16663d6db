// Feature sets, cluster profiles and gates.
export {
  defineFeatures,
  enabledGates,
  type FeatureTable,
  type GateCondition,
  type GateSelection,
  type GatesOf,
  gateHolds,
  NO_FEATURES,
} from "./features.js";
