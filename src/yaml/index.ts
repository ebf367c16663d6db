// Reads and writes YAML as kubectl does, with positions.
export { decodeText, readChunks, unreadable } from "./decode.js";
export type { YamlDocument, YamlWarning } from "./document.js";
export { SourceDocument, YamlError } from "./document.js";
export { MIB } from "./limits.js";
export { parseYaml, readSource, readYamlFile } from "./read.js";
export type { Excerpt, Position } from "./source.js";
export { splitDocuments } from "./split.js";
export { stringifyYaml } from "./stringify.js";
