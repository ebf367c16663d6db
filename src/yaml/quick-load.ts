import { Schema, Type } from "js-yaml";
import type { Json } from "../core/index.js";
import { findEmptyItems } from "./empty-items.js";
import { MAX_DEPTH, TOO_MANY_VALUES } from "./limits.js";
import { type LoaderState, load } from "./loader.js";
import { resolvePlain } from "./scalars.js";
import { SourceError, skipBlank } from "./source.js";

const NEEDS_TREE = new Error("the document needs a node tree");

function constructPlain(text: string): Json {
  const value = resolvePlain(text);
  if (value === "<<" || (typeof value === "number" && !Number.isFinite(value))) throw NEEDS_TREE;
  return value;
}

const UNTAGGED = new Schema({ implicit: [new Type("?", { kind: "scalar", construct: constructPlain })] });

/** A key has a colon after it, unless it has no value: after `?`, or inside braces as in `{{ template }}`. */
function mayBeKey(text: string, end: number, starts: readonly number[]): boolean {
  if (text[(starts.at(-1) ?? 0) - 1] === "?") return true;
  const next = text[skipBlank(text, end)];
  if (next !== "," && next !== "}") return next === ":";
  let before = (starts.at(-1) ?? 0) - 1;
  while (text[before] === " ") before--;
  return text[before] !== ":" && text[skipBlank(text, starts.at(-2) ?? 0)] === "{";
}

/**
 * Reads a document with no node tree, which most need none. Gives `undefined` for one that has an anchor, a tag,
 * a merge, an empty item, a repeated key, a key that is not text, or an error: there js-yaml's own values would not
 * be kubectl's.
 */
export function quickLoad(text: string, isJson: boolean): Json | undefined {
  if (!isJson && findEmptyItems(text).length > 0) return undefined;
  const onNode = ({ anchor, tag, result, position }: LoaderState, starts: readonly number[]) => {
    if (anchor !== null || tag === "!") throw NEEDS_TREE;
    if (typeof result !== "string") {
      if (mayBeKey(text, position, starts)) throw NEEDS_TREE;
    } else if (text[position] === ":" && /[,\]}]/.test(text.charAt(position + 1))) throw NEEDS_TREE;
  };
  try {
    const documents = load(text, { schema: UNTAGGED, maxDepth: MAX_DEPTH, isJson, onNode });
    return documents.length > 1 ? undefined : ((documents[0] ?? null) as Json);
  } catch (error) {
    if (error instanceof SourceError && error.message === TOO_MANY_VALUES) throw error;
    return undefined;
  }
}
