/** A set of ASCII characters, one bit each. */
export type CharSet = bigint;

/** What a pattern matches. Captures and greediness are left out, since they do not change whether it does. */
export type Pattern =
  | { readonly kind: "char"; readonly set: CharSet }
  | { readonly kind: "start" | "end" }
  | { readonly kind: "sequence" | "choice"; readonly items: readonly Pattern[] }
  | { readonly kind: "repeat"; readonly item: Pattern; readonly min: number; readonly max: number };

function range(first: number, last = first): CharSet {
  return (2n << BigInt(last)) - (1n << BigInt(first));
}

/** The set of the ranges given as pairs of first and last character. */
function ranges(pairs: string): CharSet {
  let set = 0n;
  for (let index = 0; index < pairs.length; index += 2)
    set |= range(pairs.charCodeAt(index), pairs.charCodeAt(index + 1));
  return set;
}

export const ASCII = range(0, 127);

const PERL_CLASSES: Record<string, string> = { d: "09", s: "\t\n\f\r  ", w: "09AZ__az" };
const CONTROL_ESCAPES: Record<string, number> = { a: 7, t: 9, n: 10, v: 11, f: 12, r: 13 };

const COUNTS = /\{(0|[1-9]\d*)(?:(,)(0|[1-9]\d*)?)?\}/y;
const HEX_ESCAPE = /x([0-7][0-9a-fA-F])/y;

// Well inside Go's limits on nesting and size, so that whatever is accepted here is valid there.
const MAX_LENGTH = 5000;
const MAX_DEPTH = 100;
const MAX_REPEAT = 1000;
const MAX_EXPANDED_SIZE = 20_000;

const UNSUPPORTED = Symbol("unsupported");

class Parser {
  private position = 0;
  private depth = 0;

  constructor(private readonly source: string) {}

  parse(): Pattern {
    const pattern = this.choice();
    if (this.position < this.source.length) throw UNSUPPORTED;
    return pattern;
  }

  private skip(text: string): boolean {
    const found = this.source.startsWith(text, this.position);
    if (found) this.position += text.length;
    return found;
  }

  private take(syntax: RegExp): RegExpExecArray | null {
    syntax.lastIndex = this.position;
    const match = syntax.exec(this.source);
    if (match) this.position = syntax.lastIndex;
    return match;
  }

  private choice(): Pattern {
    const items = [this.sequence()];
    while (this.skip("|")) items.push(this.sequence());
    return { kind: "choice", items };
  }

  private sequence(): Pattern {
    const items: Pattern[] = [];
    while (!"|)".includes(this.source.charAt(this.position))) {
      items.push(this.repeated(this.skip("(?:") || this.skip("(") ? this.group() : this.atom()));
    }
    return { kind: "sequence", items };
  }

  private group(): Pattern {
    if (++this.depth > MAX_DEPTH) throw UNSUPPORTED;
    const body = this.choice();
    if (!this.skip(")")) throw UNSUPPORTED;
    this.depth--;
    return body;
  }

  private repeated(item: Pattern): Pattern {
    const counts = this.counts();
    if (!counts) return item;
    if (counts.min > counts.max) throw UNSUPPORTED;
    this.skip("?");
    return { kind: "repeat", item, min: counts.min, max: counts.max };
  }

  private counts(): { min: number; max: number } | undefined {
    if (this.skip("*")) return { min: 0, max: Infinity };
    if (this.skip("+")) return { min: 1, max: Infinity };
    if (this.skip("?")) return { min: 0, max: 1 };
    const match = this.source[this.position] === "{" ? this.take(COUNTS) : null;
    if (!match) return undefined;
    const min = Number(match[1]);
    if (match[0].length > "{1000,1000}".length) throw UNSUPPORTED;
    return { min, max: match[2] ? Number(match[3] ?? Infinity) : min };
  }

  private atom(): Pattern {
    if (this.counts()) throw UNSUPPORTED;
    if (this.skip("^") || this.skip("\\A")) return { kind: "start" };
    if (this.skip("$") || this.skip("\\z")) return { kind: "end" };
    if (this.skip(".")) return { kind: "char", set: ASCII ^ range(10) };
    const set = this.skip("[") ? this.bracketClass() : (this.perlClass() ?? range(this.character()));
    return { kind: "char", set };
  }

  private bracketClass(): CharSet {
    const negated = this.skip("^");
    let set = 0n;
    do set |= this.perlClass() ?? this.characterRange();
    while (!this.skip("]"));
    return negated ? ASCII ^ set : set;
  }

  private perlClass(): CharSet | undefined {
    if (this.source[this.position] !== "\\") return undefined;
    const letter = this.source.charAt(this.position + 1);
    const pairs = PERL_CLASSES[letter.toLowerCase()];
    if (!pairs) return undefined;
    this.position += 2;
    return letter < "a" ? ASCII ^ ranges(pairs) : ranges(pairs);
  }

  private characterRange(): CharSet {
    if (this.source.startsWith("[:", this.position)) throw UNSUPPORTED;
    const first = this.character();
    if (this.source[this.position + 1] === "]" || !this.skip("-")) return range(first);
    const last = this.character();
    if (last < first) throw UNSUPPORTED;
    return range(first, last);
  }

  private character(): number {
    const escaped = this.skip("\\");
    const hexadecimal = escaped ? this.take(HEX_ESCAPE) : null;
    if (hexadecimal) return Number(`0x${hexadecimal[1]}`);
    const character = this.source.charAt(this.position++);
    const code = escaped && /[A-Za-z0-9]/.test(character) ? CONTROL_ESCAPES[character] : character.codePointAt(0);
    if (code === undefined || code > 127) throw UNSUPPORTED;
    return code;
  }
}

/** The size with every repeat written out; infinite if repeats inside `copies` copies of it multiply past Go's limit. */
function expandedSize(pattern: Pattern, copies: number): number {
  if (pattern.kind === "repeat") {
    const count = Math.max(1, pattern.max === Infinity ? pattern.min : pattern.max);
    return count * copies > MAX_REPEAT ? Infinity : count * (1 + expandedSize(pattern.item, count * copies));
  }
  return "items" in pattern ? pattern.items.reduce((size, item) => size + expandedSize(item, copies), 1) : 1;
}

/**
 * Reads the part of Go's syntax that nearly every real pattern keeps to, as it applies to ASCII text. Undefined for
 * the rest (flags, word boundaries, named classes and groups) and for every invalid pattern.
 */
export function parseCommonSyntax(source: string): Pattern | undefined {
  if (source.length > MAX_LENGTH) return undefined;
  try {
    const pattern = new Parser(source).parse();
    return expandedSize(pattern, 1) <= MAX_EXPANDED_SIZE ? pattern : undefined;
  } catch (error) {
    if (error === UNSUPPORTED) return undefined;
    throw error;
  }
}
