import { MAX_DOCUMENT_LENGTH, TOO_LONG } from "./limits.js";
import { advance, type Position, type Source } from "./source.js";

/** What a search gives when the text outgrows a document before it finds anything. */
export const TOO_FAR = -1;
/** Enough of a text to recognise it, or to show it in an error. */
export const SAMPLE_LENGTH = 200;
/** More than any match of a pattern that is searched for, so that none is lost between two chunks. */
const OVERLAP = 1024;

/** The unread part of a stream of text, of which little more than one document is held at a time. */
export class TextWindow {
  text = "";
  private position: Position = { line: 1, column: 1 };
  private readonly chunks: Iterator<string>;

  constructor(chunks: Iterable<string>) {
    this.chunks = chunks[Symbol.iterator]();
  }

  /** Whether there are `length` characters to read. */
  has(length: number): boolean {
    while (this.text.length < length) if (!this.grow()) return false;
    return true;
  }

  /** The offset that `search` finds, with as much text as it takes; the end of the stream if it finds none. */
  find(search: (text: string) => number): number {
    for (;;) {
      const offset = search(this.text);
      if (offset >= 0) return offset > MAX_DOCUMENT_LENGTH ? TOO_FAR : offset;
      if (this.text.length > MAX_DOCUMENT_LENGTH) return TOO_FAR;
      if (!this.grow()) return this.text.length;
    }
  }

  take(length: number): Source {
    const source = { text: this.text.slice(0, length), line: this.position.line, column: this.position.column };
    this.position = advance(this.position, source.text);
    this.text = this.text.slice(length);
    return source;
  }

  /** Drops the text before what `search` finds, however much that is. */
  skipTo(search: (text: string) => number): void {
    let offset = this.find(search);
    for (; offset === TOO_FAR; offset = this.find(search)) this.take(MAX_DOCUMENT_LENGTH - OVERLAP);
    this.take(offset);
  }

  /** Gives up on a document that is too long, and goes on at what `nextDocument` finds. */
  *refuse(nextDocument: (text: string) => number): Generator<Source> {
    yield { ...this.take(SAMPLE_LENGTH), problem: TOO_LONG };
    this.skipTo(nextDocument);
  }

  close(): void {
    this.chunks.return?.();
  }

  /** Doubles the text, so that searching it again from the start stays linear. */
  private grow(): boolean {
    const before = this.text.length;
    while (this.text.length <= Math.min(2 * before, Math.max(before, MAX_DOCUMENT_LENGTH))) {
      const next = this.chunks.next();
      if (next.done) break;
      this.text += next.value;
    }
    return this.text.length > before;
  }
}
