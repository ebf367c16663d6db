import { FileFilter } from "./filter.js";
import { findInputs as find } from "./find.js";

export { pathsOrPipe } from "./find.js";
export { type Input, STDIN } from "./input.js";

export const findInputs = (paths: readonly string[], exclude?: readonly string[]) =>
  find(paths, new FileFilter({ exclude }));
export const findExcluded = async (exclude: readonly string[]) => new FileFilter({ exclude }).excludedFiles;
