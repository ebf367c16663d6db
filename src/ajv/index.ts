export { createAjv } from "./instance.js";
export { type JsonSchema, type JsonSchemaOptions, toJsonSchema } from "./json-schema.js";
