import { getOwn, isObject, type Path } from "./json.js";

/** The deepest places at which two JSON values differ. Lists of different lengths differ as a whole. */
export function differingPaths(a: unknown, b: unknown, path: Path = []): Path[] {
  if (Array.isArray(a) && Array.isArray(b) && a.length === b.length) {
    return a.flatMap((item, index) => differingPaths(item, b[index], [...path, index]));
  }
  if (!isObject(a) || !isObject(b)) return a === b ? [] : [path];
  const keys = new Set([...Object.keys(a), ...Object.keys(b)]);
  return [...keys].flatMap((key) => differingPaths(getOwn(a, key), getOwn(b, key), [...path, key]));
}
