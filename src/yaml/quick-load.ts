import { type EventType, Schema, Type } from "js-yaml";
import type { Json } from "../core/json.js";
import { MAX_DEPTH, MAX_VALUES, TOO_MANY_VALUES } from "./limits.js";
import { resolvePlain } from "./scalars.js";
import { SourceError, skipBlank } from "./source.js";
import { type LoaderState, loadWith } from "./tree.js";

const NEEDS_TREE = new Error("the document needs a node tree");

function constructPlain(text: string): Json {
  const value = resolvePlain(text);
  if (value === "<<" || (typeof value === "number" && !Number.isFinite(value))) throw NEEDS_TREE;
  return value;
}

const UNTAGGED = new Schema({ implicit: [new Type("?", { kind: "scalar", construct: constructPlain })] });

/**
 * Reads a document with no node tree, which most need none. Gives `undefined` for one that has an anchor, a tag,
 * a merge, a repeated key, a key that is not text, or an error: there js-yaml's own values would not be kubectl's.
 */
export function quickLoad(text: string): Json | undefined {
  let values = 0;
  let closedAt = -1;
  const listener = (event: EventType, state: LoaderState) => {
    if (event === "open") return;
    if (state.anchor !== null) throw NEEDS_TREE;
    if (typeof state.result !== "string" && text[skipBlank(text, state.position)] === ":") throw NEEDS_TREE;
    if (state.position !== closedAt && ++values > MAX_VALUES) throw new SourceError(TOO_MANY_VALUES, 0);
    closedAt = state.position;
  };
  try {
    const documents = loadWith(text, UNTAGGED, MAX_DEPTH, listener);
    return documents.length > 1 ? undefined : ((documents[0] ?? null) as Json);
  } catch (error) {
    if (error instanceof SourceError) throw error;
    return undefined;
  }
}
