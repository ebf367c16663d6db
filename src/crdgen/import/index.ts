// Manifests to definitions, as the source of TypeScript modules. A second entry of `crdgen`, since it loads TypeBox.
export { convertCrd } from "./convert.js";
export { fileStems } from "./file-names.js";
