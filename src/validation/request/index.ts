// One request to one kind, in the server's order: route, decode, read the stored object, admit, store.
// `Exchange` has those steps. `validator.ts` takes them for whole objects, and `merge` for every kind of write.
export type { ConstraintObserver } from "../passes/review.js";
export { metadataOf, setMember } from "./admission.js";
export { decodeObject, decodeStrictly, type Undecodable, undecodableBody, wrongVersion } from "./body.js";
export { describeType } from "./conversion.js";
export { answer, type Exchange, objectIn } from "./exchange.js";
export type { KindRules, Write } from "./kind-rules.js";
export { checkSize, requestSize, tooLarge } from "./limits.js";
export type { FieldValidation, KindOptions, Validator, ValidatorOptions } from "./options.js";
export { checkResourceVersion, checkUid } from "./preconditions.js";
export { badRequest, causeAt, conflict, internalError, invalid, notFound, Refusal, subjectOf } from "./refusal.js";
export { compareVersions, type Resource } from "./resource.js";
export { type ServedKind, serveKind } from "./served-kind.js";
export { createEngine, publicError, validatorOf } from "./validator.js";
export type * from "./write-request.js";
