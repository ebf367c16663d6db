export type { YamlDocument, YamlWarning } from "./document.js";
export { parseYaml, readYamlFile } from "./read.js";
export type { Position } from "./source.js";
export { stringifyYaml } from "./stringify.js";
