import { RE2JS } from "re2js";

/** A regular expression in Go's dialect. Matching takes time linear in the text. */
export interface Regex {
  /** Whether the pattern matches anywhere in the text. */
  test(text: string): boolean;
  /** Successive matches, at most `limit` of them; all of them if `limit` is negative. */
  findAll(text: string, limit: number): string[];
}

const MAX_CACHED_PATTERNS = 2000;
const cache = new Map<string, Regex>();

/** Throws an Error with Go's message if the pattern is not valid. */
export function compileRegex(pattern: string): Regex {
  let regex = cache.get(pattern);
  if (regex) return regex;
  const compiled = RE2JS.compile(pattern);
  regex = { test: (text) => compiled.test(text), findAll: (text, limit) => compiled.re2().findAll(text, limit) ?? [] };
  if (cache.size >= MAX_CACHED_PATTERNS) cache.clear();
  cache.set(pattern, regex);
  return regex;
}
