// The server's answer to a whole object or CRD. Each subfolder imports only those before it:
// `go` decodes and prints as Go does, `expressions` shows data to CEL, `schema` prepares a structural schema,
// `passes` has a file for each pass over an object, `install` checks a CRD, and `request` has the order of a write.
// `versions.ts` names every difference between servers. It is a second entry, since flags list the versions.

export { crdRules } from "./crd-rules.js";
export { escapeName, unescapeName } from "./expressions/names.js";
export { knownFieldsAt } from "./go/crd-types.js";
export { aggregateMessage, ErrorFactory, Place } from "./go/field-error.js";
export * as go from "./go/go-types.js";
export { type GoStruct, type GoType, INT32, STRING, struct } from "./go/go-types.js";
export { GoValue, goJson, goPlain, goSyntax, goTypeName, isInt64, jsonKind, sortedEntries } from "./go/go-value.js";
export { comparePaths, decodeMetadata, OBJECT_META } from "./go/metadata-decode.js";
export { decode } from "./go/struct-decode.js";
export { DecodeError, toWireValue } from "./go/wire-value.js";
export { adviceOn, objectPathOf, type UnboundedField, unboundedFields } from "./install/advice.js";
export { asManifest } from "./install/as-manifest.js";
export { type CostEntry, costliestFirst, EXPRESSION_BUDGET, SCHEMA_BUDGET } from "./install/cost.js";
export { isEstablished } from "./install/decoded.js";
export { type CheckCrdOptions, type CheckCrdResult, checkCrd } from "./install/index.js";
export { inspectCrd } from "./install/inspect.js";
export type { CheckedSchema } from "./install/spec.js";
export { type NameConflict, nameConflicts, settledStatus } from "./install/status.js";
export { type Decoded, decodeValue } from "./passes/decode.js";
export { dropRepeatedOwners } from "./passes/owner-references.js";
export { Review } from "./passes/review.js";
export { checkScaleSpec, checkScaleStatus } from "./passes/scale.js";
export * from "./request/index.js";
export { SchemaNode } from "./schema/schema-node.js";
export {
  type Behaviours,
  DEFAULT_KUBE_VERSION,
  KUBE_VERSIONS,
  type KubeVersion,
  type KubeVersionText,
  parseKubeVersions,
  type ServerVersion,
  serverVersion,
} from "./versions.js";
