// What every folder shares: JSON values and paths, the manifest and result types, and `InputError`.
export { InputError, type InputLocation, isInputError, messageOf } from "./input-error.js";
export {
  formatPath,
  getOwn,
  isObject,
  type Json,
  type JsonObject,
  jsonEqual,
  type Path,
  setOwn,
  stringifyJson,
} from "./json.js";
export { MAX_REQUEST_BYTES } from "./limits.js";
export {
  type CrdManifest,
  type CrdNames,
  type CrdSchema,
  type CrdVersion,
  isCrdManifest,
  type PrinterColumn,
  type ScaleSubresource,
  type ValidationRule,
} from "./manifest.js";
export { memoize } from "./memoize.js";
export type { OwnerReference } from "./owner-reference.js";
export type { FieldError, Result } from "./result.js";
