export { type GenerateOptions, generateCrd, generateVariants } from "./crdgen/generate.js";
export { CrdRefusedError } from "./crdgen/installable.js";
export type { CrdVariant } from "./crdgen/variants.js";
export { type CrdChange, diffCrds } from "./diff/index.js";
