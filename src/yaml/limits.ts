import { MAX_REQUEST_BYTES } from "../core/index.js";

const MIB = 1024 * 1024;

/** The text of one document. A longer `List` is read an item at a time. */
export const MAX_DOCUMENT_LENGTH = 8 * MIB;
/** A value takes two bytes of JSON or more, so no object that the server takes has this many. */
export const MAX_VALUES = 1_600_000;
/** So does a line break in a string. */
export const MAX_LINES = MAX_VALUES;
export const MAX_DEPTH = 1000;
/** For one document. More would help no reader, and can take more memory than the document. */
export const MAX_WARNINGS = 1000;

export const TOO_LONG = `the document is longer than ${MAX_DOCUMENT_LENGTH / MIB} MiB (the server's limit for an object is 3 MiB)`;
export const TOO_LONG_FOR_TREE = `a document with an anchor, a tag, a repeated key or a syntax error may not be longer than ${MAX_REQUEST_BYTES / MIB} MiB, the server's limit for an object`;
export const TOO_MANY_VALUES = "the document has more values than fit in the server's limit of 3 MiB for an object";
export const TOO_MANY_LINES = `the document has more than ${MAX_LINES} lines (the server's limit for an object is 3 MiB)`;
export const TOO_DEEP = `the document is nested more than ${MAX_DEPTH} levels deep`;

/** The share of a document's values that kubectl lets aliases produce. It falls as the document grows. */
export function allowedAliasShare(values: number): number {
  const growth = Math.min(1, Math.max(0, (values - 400_000) / 3_600_000));
  return 0.99 - 0.89 * growth;
}

const LIST_KIND = /\bkind["']? *: *["']?\w*List\b/;

/** Whether a document is one object that may be too large, so that it is worth giving up on it early. */
export function isLongObject(text: string): boolean {
  return text.length > MAX_REQUEST_BYTES && !LIST_KIND.test(text);
}
