// Create, update and status, in the server's order.
export type { ConstraintObserver, FieldValidation, Validator, ValidatorOptions } from "./options.js";
export { createEngine, createValidator } from "./validator.js";
