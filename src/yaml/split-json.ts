import type { Source } from "./source.js";
import { SAMPLE_LENGTH, type TextWindow, TOO_FAR } from "./window.js";

const JSON_START = /^\s*\{\s*["}]/;

const nextToken = (text: string) => text.search(/\S/);
const nextDocument = (text: string) => text.indexOf("\n---");
const nextItem = (text: string) => text.search(/[^\s,]/);

/** The offset of the quote that closes the string that opens at `start`, or the end of the text. */
function stringEnd(text: string, start: number): number {
  let at = start + 1;
  while (at < text.length && text[at] !== '"') at += text[at] === "\\" ? 2 : 1;
  return at;
}

/** The offset after the bracket that brings `depth` open brackets to none, or -1. */
function valueEnd(text: string, depth = 0): number {
  let open = depth;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') at = stringEnd(text, at);
    else if (character === "{" || character === "[") open++;
    else if ((character === "}" || character === "]") && --open === 0) return at + 1;
    // No JSON has these outside a string: it is YAML in flow style, which the separators will cut.
    else if (character === "#" || character === "'" || (character === "-" && text[at + 1] === "-")) return 0;
  }
  return -1;
}

/** The offset after the bracket that opens the outermost object's `items`, or -1. */
function itemsStart(text: string): number {
  let open = 0;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === "{" || character === "[") open++;
    else if (character === "}" || character === "]") open--;
    else if (character === '"') {
      const key = open === 1 && /^"items"\s*:\s*\[/.exec(text.slice(at, at + SAMPLE_LENGTH));
      if (key) return at + key[0].length;
      at = stringEnd(text, at);
    }
  }
  return -1;
}

/** Takes the JSON objects with which the text starts. They need nothing between them. */
export function* splitJsonValues(window: TextWindow): Generator<Source> {
  for (window.has(SAMPLE_LENGTH); JSON_START.test(window.text); window.has(SAMPLE_LENGTH)) {
    window.skipTo(nextToken);
    const end = window.find(valueEnd);
    if (end === 0) return;
    if (end === TOO_FAR) yield* splitLongList(window);
    else yield window.take(end);
  }
}

function* splitLongList(window: TextWindow): Generator<Source> {
  const start = itemsStart(window.text);
  if (start < 0) return yield* window.refuse(nextDocument);
  const head = window.take(start);
  for (window.skipTo(nextItem); window.text.startsWith("{"); window.skipTo(nextItem)) {
    const end = window.find(valueEnd);
    if (end <= 0) return yield* window.refuse(nextDocument);
    yield { ...window.take(end), part: "item" };
  }
  const end = window.find((text) => valueEnd(text, 2));
  if (end <= 0) return yield* window.refuse(nextDocument);
  yield { ...head, text: head.text + window.take(end).text, part: "envelope" };
}
