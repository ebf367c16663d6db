import { statSync } from "node:fs";
import { decodeText, readChunks } from "../yaml/index.js";

export function readText(path: string): string {
  return [...decodeText(readChunks(path))].join("");
}

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}
