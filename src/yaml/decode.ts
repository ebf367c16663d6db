import { closeSync, openSync, readSync } from "node:fs";
import { TextDecoder } from "node:util";
import { InputError, messageOf } from "../core/index.js";

/** Shared, since a buffer for each of many small files keeps the garbage collector busy. */
let buffer: Buffer | undefined;

const CAUSES: Record<string, string> = {
  ENOENT: "no such file or folder",
  ENOTDIR: "no such file or folder",
  EACCES: "permission denied",
  EISDIR: "this is a folder, not a file",
  ELOOP: "too many symbolic links",
};

export function unreadable(file: string, error: unknown): InputError {
  return new InputError(CAUSES[(error as NodeJS.ErrnoException).code ?? ""] ?? messageOf(error), { file });
}

/** A file's bytes. Each chunk is valid only until the next, of any file, is asked for. */
export function* readChunks(file: string): Generator<Buffer> {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, "r");
    buffer ??= Buffer.allocUnsafeSlow(64 * 1024);
    for (let length = readSync(descriptor, buffer); length > 0; length = readSync(descriptor, buffer)) {
      yield buffer.subarray(0, length);
    }
  } catch (error) {
    throw unreadable(file, error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** YAML's own rule: UTF-16 starts with a byte order mark, or with an ASCII character, of which one byte is zero. */
const encodingOf = ([first, second]: Buffer) =>
  first === 0xfe || first === 0 ? "utf-16be" : first === 0xff || second === 0 ? "utf-16le" : "utf-8";

export function normalizeText(text: string): string {
  // Files that were joined with `cat` have a byte order mark at the start of each.
  const unmarked = text.includes("\uFEFF") ? text.replace(/^\uFEFF+/gm, "") : text;
  return unmarked.includes("\r") ? unmarked.replace(/\r\n?/g, "\n") : unmarked;
}

/** UTF-8 or UTF-16 as text whose lines end in `\n`, without byte order marks. */
export function* decodeText(chunks: Iterable<Buffer>): Generator<string> {
  let decoder: TextDecoder | undefined;
  let carry = "";
  for (const chunk of chunks) {
    decoder ??= new TextDecoder(encodingOf(chunk));
    const text = carry + decoder.decode(chunk, { stream: true });
    carry = text.endsWith("\r") ? "\r" : "";
    yield normalizeText(carry ? text.slice(0, -1) : text);
  }
  yield normalizeText(carry + (decoder?.decode() ?? ""));
}
