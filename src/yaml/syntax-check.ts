import { SourceError, skipBlank } from "./source.js";

const SUSPECT = /[\t?&]|\\[/uU]|[\s,[{]:\S/;
const PROPERTIES = /(?:[&!][^\s,[\]{}]*\s*){1,2}/y;
const ESCAPE = /\\(?:u[\da-fA-F]{4}|U[\da-fA-F]{8}|.)/gs;
const REFUSED_ESCAPE = /^\\(?:\/|(?:u|U0000)[dD][89a-fA-F]|U(?!000|0010))/;
/** A tab where a block's key or item could start. */
const LEADING_TAB = /\n( *)(?:- +)*-?\t/g;
const TAB = "a tab cannot indent a line, not even an empty one: use spaces";

/**
 * Follows js-yaml through a document, and refuses what YAML 1.2 allows and kubectl does not. Only the parse can
 * tell whether a tab, a `?` or a backslash is syntax or text.
 */
export class SyntaxCheck {
  private readonly nodes: { start: number; holdsFlow: boolean }[] = [];
  private readonly hasTabs: boolean;
  /** Where the last scalar or flow collection ended. */
  private checkedTo = 0;
  /** After an unquoted scalar, a tab is harmless beyond this many spaces. */
  private harmlessBeyond = Number.POSITIVE_INFINITY;

  private constructor(private readonly text: string) {
    this.hasTabs = text.includes("\t");
  }

  static ifNeeded(text: string): SyntaxCheck | undefined {
    return SUSPECT.test(text) ? new SyntaxCheck(text) : undefined;
  }

  open(offset: number): void {
    let start = skipBlank(this.text, offset);
    PROPERTIES.lastIndex = start;
    if (PROPERTIES.test(this.text)) start = skipBlank(this.text, PROPERTIES.lastIndex);
    const inFlow = this.nodes.at(-1)?.holdsFlow === true;
    const holdsFlow = inFlow || this.text[start] === "[" || this.text[start] === "{";
    if (holdsFlow && !inFlow) this.checkGap(start);
    this.nodes.push({ start, holdsFlow });
  }

  close(isScalar: boolean, anchor: string | null, end: number): void {
    const { start, holdsFlow } = this.nodes.pop() ?? { start: end, holdsFlow: false };
    if (anchor !== null && !/^[\w-]+$/.test(anchor)) {
      throw new SourceError(`the anchor &${anchor} may hold only letters, digits, - and _`, start);
    }
    if (end <= this.checkedTo || !(isScalar || holdsFlow)) return;
    if (!holdsFlow) this.checkGap(start);
    this.harmlessBeyond = Number.POSITIVE_INFINITY;
    if (isScalar) this.checkScalar(this.text.slice(start, end), start, holdsFlow);
    this.checkedTo = end;
    if (isScalar && /[|>]/.test(this.text.charAt(start))) this.checkedTo = this.text.lastIndexOf("\n", end - 1);
  }

  finish(): void {
    this.checkGap(this.text.length);
  }

  private checkScalar(written: string, start: number, inFlow: boolean): void {
    if (written.startsWith('"')) this.checkEscapes(written, start);
    else if (/^[|>]/.test(written)) {
      const tab = /^[|>][-+]?(?: .*)?(?:\n *)+\t/.exec(written);
      if (tab) throw new SourceError(TAB, start + tab[0].length - 1);
    } else if (written.startsWith("'")) return;
    else if (inFlow && /^:|\?/.test(written)) {
      throw new SourceError('inside [ ] or { }, text that holds "?" or starts with ":" must be quoted', start);
    } else if (this.hasTabs && !inFlow) {
      const before = this.text.slice(this.text.lastIndexOf("\n", start) + 1, start);
      this.harmlessBeyond = before.trim() === "" ? 0 : before.search(/\S/);
    }
  }

  private checkEscapes(written: string, start: number): void {
    for (const { 0: sequence, index } of written.matchAll(ESCAPE)) {
      if (!REFUSED_ESCAPE.test(sequence)) continue;
      throw new SourceError(
        `kubectl does not take the escape ${sequence} in YAML: write the character itself`,
        start + index,
      );
    }
  }

  private checkGap(end: number): void {
    if (!this.hasTabs || end <= this.checkedTo) return;
    const gap = (this.checkedTo === 0 ? "\n" : "") + this.text.slice(this.checkedTo, end);
    const blankLength = gap.search(/\S|$/);
    for (const { 0: match, 1: spaces = "", index } of gap.matchAll(LEADING_TAB)) {
      if (index + match.length <= blankLength && spaces.length > this.harmlessBeyond) continue;
      throw new SourceError(TAB, end - gap.length + index + match.length - 1);
    }
  }
}
