import { Dfa } from "./regex-dfa.js";
import { compileWithEngine, type Regex } from "./regex-engine.js";
import { type Pattern, parseCommonSyntax } from "./regex-syntax.js";
import type { RegexOptions } from "./regex-unicode.js";

export type { Regex, RegexOptions };

const NEWEST: RegexOptions = { looseUnicodeClasses: true };

/** Answers from a DFA where it can. re2js takes longer to load than a whole small run, so it is left for the rest. */
class CommonRegex implements Regex {
  private dfa: Dfa | undefined;
  private engine: Regex | undefined;

  constructor(
    private readonly source: string,
    private readonly pattern: Pattern,
  ) {}

  test(text: string): boolean {
    this.dfa ??= new Dfa(this.pattern);
    return this.dfa.test(text) ?? this.fallback().test(text);
  }

  findAll(text: string, limit: number): string[] {
    return this.test(text) ? this.fallback().findAll(text, limit) : [];
  }

  private fallback(): Regex {
    this.engine ??= compileWithEngine(this.source, NEWEST);
    return this.engine;
  }
}

/** Patterns can come from the objects under validation, so the cache is bounded. */
const MAX_CACHED_PATTERNS = 1000;
const looseCache = new Map<string, Regex>();
const strictCache = new Map<string, Regex>();

/** Throws an Error with Go's message if the pattern is not valid. */
export function compileRegex(source: string, options: RegexOptions = NEWEST): Regex {
  const cache = options.looseUnicodeClasses ? looseCache : strictCache;
  let regex = cache.get(source);
  if (regex) return regex;
  const pattern = parseCommonSyntax(source);
  regex = pattern ? new CommonRegex(source, pattern) : compileWithEngine(source, options);
  if (cache.size >= MAX_CACHED_PATTERNS) cache.clear();
  cache.set(source, regex);
  return regex;
}
