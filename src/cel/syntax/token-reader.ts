import { argument } from "./ast.js";
import type { Issue } from "./issues.js";
import { END, type Token, tokenize } from "./lexer.js";

/** Thrown once an issue is recorded that the parser cannot read past. */
export const GIVE_UP = Symbol("give up");

function describe(kind: string): string {
  return kind === END || /^[A-Z]/.test(kind) ? kind : `'${kind}'`;
}

function describeAll(kinds: readonly string[]): string {
  const names = kinds.map(describe).join(", ");
  return kinds.length > 1 ? `{${names}}` : names;
}

function display(text: string): string {
  return `'${text.replaceAll("\n", "\\n").replaceAll("\r", "\\r").replaceAll("\t", "\\t")}'`;
}

/** A cursor over tokens that words its complaints as cel-go's generated parser does. */
export class TokenReader {
  private readonly tokens: readonly Token[];
  private position = 0;

  constructor(
    private readonly source: string,
    private readonly issues: Issue[],
  ) {
    this.tokens = tokenize(source, issues);
  }

  peek(ahead = 0): Token {
    return argument(this.tokens, Math.min(this.position + ahead, this.tokens.length - 1));
  }

  next(): Token {
    const token = this.peek();
    this.position++;
    return token;
  }

  accept(kind: string): Token | undefined {
    return this.peek().kind === kind ? this.next() : undefined;
  }

  /** Makes sure that one of `kinds` comes next, stepping over a single stray token. */
  require(kinds: readonly string[]): void {
    const { kind, text } = this.peek();
    if (kinds.includes(kind)) return;
    const complaint = `input ${display(text)} expecting ${describeAll(kinds)}`;
    if (!kinds.includes(this.peek(1).kind)) this.fail(`mismatched ${complaint}`);
    this.report(`extraneous ${complaint}`);
    this.position++;
  }

  /** Reads a `kind`. It counts as merely missing if the next token is one that `canFollow` it. */
  expect(kind: string, canFollow: (next: string) => boolean): void {
    const found = this.peek();
    if (found.kind !== kind && this.peek(1).kind !== kind && canFollow(found.kind)) {
      this.report(`missing ${describe(kind)} at ${display(found.text)}`);
      return;
    }
    this.require([kind]);
    this.position++;
  }

  /** The next token cannot follow the one that was just read. */
  failAfterLast(): never {
    const { kind, text, offset } = this.peek();
    const last = this.peek(-1);
    const read = kind === END ? last.text : this.source.slice(last.offset, offset) + text;
    if (/^\.(?:true|false|null)$/.test(read)) this.fail(`mismatched input '${text}' expecting IDENTIFIER`);
    this.fail(`no viable alternative at input ${display(read)}`);
  }

  private fail(message: string): never {
    this.report(message);
    throw GIVE_UP;
  }

  private report(message: string): void {
    this.issues.push({ offset: this.peek().offset, message: `Syntax error: ${message}` });
  }
}
