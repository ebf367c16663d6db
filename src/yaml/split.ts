import type { Source } from "./source.js";
import { splitJsonValues } from "./split-json.js";
import { SAMPLE_LENGTH, TextWindow, TOO_FAR } from "./window.js";

const SEPARATOR = "---";
const LIST_START = /^items: *\n(?: *(?:#.*)?\n){0,100}(?= *-[ \n])/m;

function nextSeparator(text: string): number {
  if (text.startsWith(SEPARATOR)) return 0;
  const lineEnd = text.indexOf(`\n${SEPARATOR}`);
  return lineEnd < 0 ? -1 : lineEnd + 1;
}

function nextLine(text: string): number {
  return text.indexOf("\n") + 1 || -1;
}

/**
 * Cuts text into documents before any parsing, as kubectl does: a stream of JSON values, or YAML at each line
 * that starts with `---`. So one broken document does not hide the others.
 */
export function* splitDocuments(chunks: Iterable<string>): Generator<Source> {
  const window = new TextWindow(chunks);
  try {
    for (const source of splitJsonValues(window)) yield Object.assign(source, { isJson: true });
    while (window.has(1)) {
      const end = window.find(nextSeparator);
      if (end === TOO_FAR) yield* splitLongDocument(window);
      else if (end > 0) yield window.take(end);
      else yield* readSeparator(window);
    }
  } finally {
    window.close();
  }
}

function* readSeparator(window: TextWindow): Generator<Source> {
  const end = window.find(nextLine);
  const line = window.take(end === TOO_FAR ? SAMPLE_LENGTH : end);
  if (end === TOO_FAR) window.skipTo(nextLine);
  if (/^---\s*(?:#|$)/.test(line.text)) return;
  yield { ...line, problem: 'invalid document separator: only a comment may follow "---" on its line' };
}

/** An export of a large cluster is one `List`: its items come out one by one, and then what surrounds them. */
function* splitLongDocument(window: TextWindow): Generator<Source> {
  const start = LIST_START.exec(window.text);
  if (!start || window.text.lastIndexOf(`\n${SEPARATOR}`, start.index) >= 0) return yield* window.refuse(nextSeparator);
  const head = window.take(start.index + start[0].length);
  const indent = window.text.indexOf("-");
  const itemStart = new RegExp(`^ {${indent}}-[ \\n]`);
  const itemEnd = new RegExp(`\\n {0,${indent}}[^ \\n#]`);
  const nextItem = (text: string) => text.search(itemEnd) + 1 || -1;

  while (window.has(indent + 2) && itemStart.test(window.text)) {
    const end = window.find(nextItem);
    if (end === TOO_FAR) return yield* window.refuse(nextSeparator);
    const item = window.take(end);
    yield { ...item, text: item.text.replace("-", " "), part: "item" };
  }
  const end = window.find(nextSeparator);
  if (end === TOO_FAR) return yield* window.refuse(nextSeparator);
  yield { ...head, text: head.text + window.take(end).text, part: "envelope" };
}
