export { type GenerateOptions, generateCrd, generateVariants } from "./generate.js";
export { CrdRefusedError } from "./installable.js";
export type { CrdVariant } from "./variants.js";
