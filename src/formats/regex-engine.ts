import { RE2JS } from "re2js";

/** A regular expression in Go's dialect. Matching takes time linear in the text. */
export interface Regex {
  /** Whether the pattern matches anywhere in the text. */
  test(text: string): boolean;
  /** Successive matches, at most `limit` of them; all of them if `limit` is negative. */
  findAll(text: string, limit: number): string[];
}

/** Compiles with re2js, which has the whole dialect. Throws an Error with Go's message if the pattern is not valid. */
export function compileWithEngine(pattern: string): Regex {
  const compiled = RE2JS.compile(pattern);
  return { test: (text) => compiled.test(text), findAll: (text, limit) => compiled.re2().findAll(text, limit) ?? [] };
}
