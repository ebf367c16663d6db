export { ApiError, fieldErrorsOf } from "./api-error.js";
export {
  type CallOptions,
  type Client,
  type ClientOptions,
  createClient,
  type ListOptions,
  type WatchOptions,
  type WriteOptions,
} from "./client.js";
export { type InstallOptions, installCrd } from "./install.js";
export type { KubeConfigLike } from "./transport.js";
export type { WatchEvent } from "./watch.js";
