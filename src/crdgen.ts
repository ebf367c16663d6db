export {
  CrdRefusedError,
  type CrdVariant,
  type GenerateOptions,
  generateCrd,
  generateVariants,
} from "./crdgen/index.js";
export { type CrdChange, diffCrds } from "./diff/index.js";
