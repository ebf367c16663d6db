export { InputError } from "./core/input-error.js";
export type { Json, JsonObject } from "./core/json.js";
export type { CrdManifest, CrdSchema } from "./core/manifest.js";
export type { FieldError, Result } from "./core/result.js";
export { type CheckCrdOptions, type CheckCrdResult, checkCrd } from "./validation/crd-check/index.js";
export type { FieldValidation, Validator, ValidatorOptions } from "./validation/options.js";
export { createValidator } from "./validation/validator.js";
export type { KubeVersion } from "./validation/versions.js";
export { parseYaml, readYamlFile, stringifyYaml, type YamlDocument } from "./yaml/index.js";
