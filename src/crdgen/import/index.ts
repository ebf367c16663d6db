// Manifests to definitions, as the source of TypeScript modules. A second entry of `crdgen`, since it loads TypeBox.
export { convertCrds } from "./convert.js";
export { fileStems, sharedStem } from "./file-names.js";
