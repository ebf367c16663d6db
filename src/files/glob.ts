import { isAbsolute } from "node:path";
import { globSync } from "tinyglobby";

export function matchGlob(pattern: string): string[] {
  const ignore = pattern.includes("node_modules") ? [] : ["**/node_modules/**"];
  const options = { absolute: isAbsolute(pattern), ignore, onlyFiles: false, expandDirectories: false };
  return globSync(pattern, options).sort();
}
