export type { KubeConfigLike, WatchEvent } from "./client/index.js";
export {
  ApiError,
  type CallOptions,
  type Client,
  type ClientOptions,
  createClient,
  fieldErrorsOf,
  type InstallOptions,
  installCrd,
  type ListOptions,
  type WatchOptions,
  type WriteOptions,
} from "./client/index.js";
export type { FieldError } from "./core/index.js";
