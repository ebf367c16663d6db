import { codePointLength, quote } from "../../formats/index.js";
import {
  addSizes,
  exactSize,
  type Operand,
  product,
  type Size,
  STRING_TRAVERSAL_FACTOR,
  scale,
  scanCost,
  scanEstimate,
  sum,
} from "../cost.js";
import { type FunctionDeclaration, func, type Library, method, type Overload } from "../declarations.js";
import type { Features } from "../features.js";
import { describeKey } from "../maps.js";
import { argument } from "../syntax/ast.js";
import { INT, listOf, STRING, type Type } from "../types.js";
import { CelError, type Int, isInt, List, type Outcome } from "../values.js";
import { SCANNING, TRANSFORMING } from "./common.js";

const SPACE = /[\t-\r \x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]/;
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the characters that need an escape
const NEEDS_ESCAPE = /[\x07-\r"\\]/g;

function outOfRange(index: Int): CelError {
  return new CelError(`index out of range: ${index}`);
}

/** Positions count code points. */
function slice(text: string, start: number, end?: number): string {
  return codePointLength(text) === text.length ? text.slice(start, end) : [...text].slice(start, end).join("");
}

function charAt(text: string, index: Int): Outcome {
  return index < 0 || index > codePointLength(text) ? outOfRange(index) : slice(text, Number(index), Number(index) + 1);
}

function substring(text: string, start: Int, end?: Int): Outcome {
  if (end !== undefined && start > end) return new CelError(`invalid substring range. start: ${start}, end: ${end}`);
  const length = codePointLength(text);
  const faulty = [start, end ?? length].find((index) => index < 0 || index > length);
  return faulty === undefined ? slice(text, Number(start), Number(end ?? length)) : outOfRange(faulty);
}

function searching(search: "indexOf" | "lastIndexOf", failsIfEmpty = false) {
  return (text: string, part: string, from?: Int): Outcome => {
    if (failsIfEmpty && text === "" && part !== "" && from === undefined) return outOfRange(-1);
    if (from !== undefined) {
      if (part === "") return from;
      if (from < 0) return outOfRange(from);
      if (from >= codePointLength(text)) return -1;
    }
    const found = text[search](part, from === undefined ? undefined : slice(text, 0, Number(from)).length);
    return found < 0 ? -1 : codePointLength(text.slice(0, found));
  };
}

function trim(text: string): string {
  let start = 0;
  let end = text.length;
  while (start < end && SPACE.test(text.charAt(start))) start++;
  while (end > start && SPACE.test(text.charAt(end - 1))) end--;
  return text.slice(start, end);
}

/** At most `limit` pieces, the last of which holds the rest. A negative limit is none. */
function limitPieces(pieces: string[], separator: string, limit: number): string[] {
  if (limit < 0 || pieces.length <= limit) return pieces;
  return limit === 0 ? [] : [...pieces.slice(0, limit - 1), pieces.slice(limit - 1).join(separator)];
}

/** `String.split` calls into V8's runtime, which costs more than this loop does for a few pieces. */
function piecesOf(text: string, separator: string): string[] {
  if (separator === "") return [...text];
  const pieces: string[] = [];
  let start = 0;
  for (let end = text.indexOf(separator); end >= 0; end = text.indexOf(separator, start)) {
    pieces.push(text.slice(start, end));
    start = end + separator.length;
  }
  pieces.push(text.slice(start));
  return pieces;
}

function split(text: string, separator: string, limit: Int = -1): List {
  return new List(limitPieces(piecesOf(text, separator), separator, Number(limit)));
}

function replace(text: string, old: string, replacement: string, limit: Int = -1): string {
  const pieces = old === "" ? ["", ...text, ""] : text.split(old);
  return limitPieces(pieces, old, limit < 0 ? -1 : Number(limit) + 1).join(replacement);
}

function join(list: List, separator = ""): Outcome {
  const items = list.toArray();
  const odd = items.find((item) => typeof item !== "string");
  if (odd === undefined) return items.join(separator);
  return new CelError(`join: invalid input: ${odd instanceof CelError ? odd.message : describeKey(odd)}`);
}

function quoteString(text: string): string {
  return `"${text.replace(NEEDS_ESCAPE, (character) => quote(character).slice(1, -1))}"`;
}

/** One overload for each number of trailing `optional` parameters. */
function methods(required: Type[], optional: Type[], result: Type, run: Overload["run"]): Overload[] {
  return [method(required, result, run), method([...required, ...optional], result, run)];
}

function transform(name: string, run: (text: string) => string): FunctionDeclaration {
  return { name, overloads: [method([STRING], STRING, run)], ...TRANSFORMING };
}

/** One bound of the length after `replace`. `keeps`: at that bound, replacing is no worse than leaving the text be. */
function replacedLength(text: bigint, old: bigint, replacement: bigint, keeps: boolean): bigint {
  if (old === 0n) return sum(product(sum(text, 1n), replacement), text);
  return keeps ? text : product(BigInt(Math.ceil(Number(text) / Number(old))), replacement);
}

function replacedSize(text: Size, old: Size, replacement: Size): Size {
  return {
    min: replacedLength(text.min, old.max, replacement.min, old.max <= replacement.min),
    max: replacedLength(text.max, old.min, replacement.max, replacement.max <= old.min),
  };
}

function joinedSize(list: Operand, separator: Operand | undefined): Size {
  const repeat = (size: Size, fewer: bigint): Size => {
    const times = (count: bigint) => (count > fewer ? count - fewer : 0n);
    return { min: product(size.min, times(list.size.min)), max: product(size.max, times(list.size.max)) };
  };
  return addSizes(repeat(list.item()?.size ?? exactSize(0), 0n), repeat(separator?.size ?? exactSize(0), 1n));
}

export const stringsLibrary = ({ celEmptyLastIndex }: Features): Library => ({
  functions: [
    { name: "charAt", overloads: [method([STRING, INT], STRING, charAt)] },
    { name: "indexOf", overloads: methods([STRING, STRING], [INT], INT, searching("indexOf")) },
    {
      name: "lastIndexOf",
      overloads: methods([STRING, STRING], [INT], INT, searching("lastIndexOf", !celEmptyLastIndex)),
    },
    transform("lowerAscii", (text) => text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase())),
    transform("upperAscii", (text) => text.replace(/[a-z]+/g, (letters) => letters.toUpperCase())),
    transform("trim", trim),
    { name: "substring", overloads: methods([STRING, INT], [INT], STRING, substring), ...TRANSFORMING },
    {
      name: "replace",
      overloads: methods([STRING, STRING, STRING], [INT], STRING, replace),
      cost: ([text]) => scanCost(text, 2),
      estimate: (args) => ({
        cost: scanEstimate(args[0], 2),
        resultSize: replacedSize(args[0].size, args[1].size, argument(args, 2).size),
      }),
    },
    {
      name: "split",
      overloads: methods([STRING, STRING], [INT], listOf(STRING), split),
      cost: ([text]) => scanCost(text, 2),
      estimate: ([text, , limit]) => ({
        cost: scanEstimate(text, 2),
        resultSize: { min: 0n, max: isInt(limit?.literal) ? BigInt.asUintN(64, BigInt(limit.literal)) : text.size.max },
      }),
    },
    {
      name: "join",
      overloads: methods([listOf(STRING)], [STRING], STRING, join),
      cost: (_, result) => scanCost(result, 2),
      estimate([list, separator]) {
        const resultSize = joinedSize(list, separator);
        return { cost: scale(resultSize.max, STRING_TRAVERSAL_FACTOR), resultSize };
      },
    },
    {
      name: "strings.quote",
      overloads: [func([STRING], STRING, quoteString)],
      cost: SCANNING.cost,
      estimate: ([text]) => ({
        cost: scanEstimate(text),
        resultSize: { min: text.size.min + 2n, max: BigInt.asUintN(64, text.size.max * 2n + 2n) },
      }),
    },
  ],
});
