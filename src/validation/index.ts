// The server's answer to a whole object or CRD.
export { escapeName } from "./expressions/names.js";
export { CRD, knownFieldsAt, SCHEMA } from "./go/crd-types.js";
export type { GoType } from "./go/go-types.js";
export { adviceOn, objectPathOf, type UnboundedField, unboundedFields } from "./install/advice.js";
export { asManifest } from "./install/as-manifest.js";
export { type CostEntry, costliestFirst, EXPRESSION_BUDGET, SCHEMA_BUDGET } from "./install/cost.js";
export { type CheckCrdOptions, type CheckCrdResult, checkCrd } from "./install/index.js";
export { inspectCrd } from "./install/inspect.js";
export type { CheckedSchema } from "./install/spec.js";
export * from "./request/index.js";
export {
  DEFAULT_KUBE_VERSION,
  KUBE_VERSIONS,
  type KubeVersion,
  type KubeVersionText,
  parseKubeVersions,
  type ServerVersion,
  serverVersion,
} from "./versions.js";
