/** What would end a line, or hide or reorder text, in an editor. `Cs` is half of a surrogate pair. */
const INVISIBLE = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu;
const SHORT_ESCAPES: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

const escapeInvisible = (character: string) =>
  SHORT_ESCAPES[character] ?? `\\u{${character.codePointAt(0)?.toString(16)}}`;

/** A string literal, in the quotes that need fewer escapes. */
export function quoted(text: string): string {
  const quote = text.split('"').length > text.split("'").length ? "'" : '"';
  const escaped = text.replaceAll("\\", "\\\\").replaceAll(quote, `\\${quote}`).replace(INVISIBLE, escapeInvisible);
  return quote + escaped + quote;
}

/** A pattern as it stands in the CRD, without doubled backslashes, where a template can hold it. */
export function patternLiteral(pattern: string): string {
  const fitsTemplate = /^[ -~]*$/.test(pattern) && !/`|\$\{|\\$/.test(pattern);
  return fitsTemplate && pattern.includes("\\") ? `String.raw\`${pattern}\`` : quoted(pattern);
}

export function propertyKey(key: string): string {
  // Unless it is computed, this key sets the prototype, even in quotes.
  if (key === "__proto__") return '["__proto__"]';
  return /^[A-Za-z_$][\w$]*$/.test(key) ? key : quoted(key);
}

/** Literals that add up to `text`. If it is too wide for one, each ends with a paragraph, a list's item or the last word that fits. */
export function wrappedLiterals(text: string, width: number): string[] {
  if (quoted(text).length <= width) return [quoted(text)];
  const pieces: string[] = [];
  let piece = "";
  for (const word of text.split(/(?<=[ \n])(?=[^ \n])|(?<=\n)(?= )/)) {
    const startsBlock = piece.endsWith("\n\n") || (piece.endsWith("\n") && /^(\s|[-*] |\w[.)] )/.test(word));
    if (startsBlock || (piece && quoted(piece + word).length > width)) {
      pieces.push(piece);
      piece = "";
    }
    piece += word;
  }
  return [...pieces, piece].map(quoted);
}
