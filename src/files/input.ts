import { decodeText, readChunks } from "../yaml/index.js";
import type { FoundFile } from "./find.js";

/** A text that can be read more than once, since the CRDs in it must be known before its objects are checked. */
export interface Input extends FoundFile {
  text: () => Iterable<string>;
}

export function fileInput(file: FoundFile): Input {
  return { ...file, text: () => decodeText(readChunks(file.path)) };
}
