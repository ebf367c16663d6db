/** Holds a pattern that only RE2 reads correctly. Other tools skip the keyword, and `createAjv` enforces it. */
export const RE2_PATTERN = "x-re2-pattern";

/** Flags, POSIX classes and quoting, which JavaScript refuses or silently reads as something else. */
const RE2_ONLY = /\(\?[imsU-]+[:)]|\[:\^?[a-z]+:\]|\\Q/;

/** RE2 lets any punctuation be escaped, and JavaScript only what has a meaning. */
const NEEDLESS_ESCAPE = /^\\[ !"#%&',\-:;<=>@_`~]$/;

/** Gives a CRD's pattern as JSON Schema's `pattern` where JavaScript's dialect can express it. */
export function patternKeyword(pattern: string): Record<string, string> {
  const portable = RE2_ONLY.test(pattern) ? undefined : [pattern, withHexEscapes(pattern)].find(compilesInJavaScript);
  return portable === undefined ? { [RE2_PATTERN]: pattern } : { pattern: portable };
}

function withHexEscapes(pattern: string): string {
  return pattern.replace(/\\./gs, (pair) =>
    NEEDLESS_ESCAPE.test(pair) ? `\\x${pair.charCodeAt(1).toString(16)}` : pair,
  );
}

function compilesInJavaScript(pattern: string): boolean {
  try {
    new RegExp(pattern, "u");
    return true;
  } catch {
    return false;
  }
}
