export * from "./ajv/index.js";
