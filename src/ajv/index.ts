// A CRD as JSON Schema, and an Ajv that compiles it. `json-schema.ts` is a second entry, which does not load Ajv.
export { createAjv } from "./instance.js";
export { type JsonSchema, type JsonSchemaOptions, toJsonSchema } from "./json-schema.js";
