// Typed calls to a cluster, and under them the `Connection`: the only code that sends a cluster a request.
// Commands borrow one with `withConnection`. Nothing here loads TypeBox or the validator.
export { ApiError, fieldErrorsOf, ignoring } from "./api-error.js";
export {
  type CallOptions,
  type Client,
  type ClientOptions,
  createClient,
  type ListOptions,
  type WatchOptions,
  type WriteOptions,
} from "./client.js";
export { type Call, Connection } from "./connection.js";
export type { Cluster, KubeConfigLike } from "./credentials.js";
export { type InstallOptions, installCrd } from "./install.js";
export { type ClusterAccess, withConnection } from "./kubeconfig.js";
export { NoAnswerError } from "./no-answer-error.js";
export { CRDS_PATH, crdPath, nameClashOf, type StoredCrd } from "./stored-crd.js";
export { backoffMs, pause, pollUntil } from "./waiting.js";
export type { WatchEvent } from "./watch.js";
