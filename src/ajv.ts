export { createAjv } from "./ajv/index.js";
export { type JsonSchema, type JsonSchemaOptions, toJsonSchema } from "./ajv/json-schema.js";
