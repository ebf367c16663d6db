// The server's answer to a whole object or CRD. Each subfolder imports only those before it:
// `go` decodes and prints as Go does, `expressions` shows data to CEL, `schema` prepares a structural schema,
// `passes` has a file for each pass over an object, `install` checks a CRD, and `request` has the order of a write.
// `versions.ts` names every difference between servers. It is a second entry, since flags list the versions.

export { crdRules } from "./crd-rules.js";
export { escapeName } from "./expressions/names.js";
export { knownFieldsAt } from "./go/crd-types.js";
export { adviceOn, objectPathOf, type UnboundedField, unboundedFields } from "./install/advice.js";
export { asManifest } from "./install/as-manifest.js";
export { type CostEntry, costliestFirst, EXPRESSION_BUDGET, SCHEMA_BUDGET } from "./install/cost.js";
export { isEstablished } from "./install/decoded.js";
export { type CheckCrdOptions, type CheckCrdResult, checkCrd } from "./install/index.js";
export { inspectCrd } from "./install/inspect.js";
export type { CheckedSchema } from "./install/spec.js";
export { type NameConflict, nameConflicts, settledStatus } from "./install/status.js";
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
