// The one write path: a request is merged with what is stored, and the result is admitted.
// `write.ts` has the order of the steps, `patches` the three kinds of patch, and `ownership` server-side apply and
// `managedFields`. `kubectl-apply.ts` is a client of all that, and `validator.ts` its public face.
export { type KubectlApplyRequest, kubectlApply } from "./kubectl-apply.js";
export { LAST_APPLIED, lastAppliedOf, withLastApplied } from "./last-applied.js";
export { mergePatch, threeWayMergePatch, withoutNulls } from "./patches/merge-patch.js";
export * from "./validator.js";
export { read, write } from "./write.js";
