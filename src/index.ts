export type { Converter, CrdManifest, CrdSchema, FieldError, Json, JsonObject, Result } from "./core/index.js";
export { InputError } from "./core/index.js";
export type {
  ApplyOptions,
  CrdValidator,
  KubectlApplyOptions,
  PatchOptions,
  WriteOptions,
  WriteResult,
} from "./merge/index.js";
export { createValidator } from "./merge/index.js";
export type { FieldValidation, KubeVersion, Validator, ValidatorOptions } from "./validation/index.js";
export { type CheckCrdOptions, type CheckCrdResult, checkCrd } from "./validation/index.js";
export { parseYaml, readYamlFile, stringifyYaml, type YamlDocument } from "./yaml/index.js";
