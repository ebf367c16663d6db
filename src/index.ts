export type { CrdManifest, CrdSchema, FieldError, Json, JsonObject, Result } from "./core/index.js";
export { InputError } from "./core/index.js";
export type { FieldValidation, KubeVersion, Validator, ValidatorOptions } from "./validation/index.js";
export { type CheckCrdOptions, type CheckCrdResult, checkCrd, createValidator } from "./validation/index.js";
export { parseYaml, readYamlFile, stringifyYaml, type YamlDocument } from "./yaml/index.js";
