import { type EventType, type LoadOptions, loadAll, type Schema, type State, YAMLException } from "js-yaml";
import { MAX_REQUEST_BYTES } from "../core/index.js";
import { isLongObject, MAX_VALUES, TOO_MANY_VALUES } from "./limits.js";
import { SourceError, skipBlank } from "./source.js";
import { SyntaxCheck } from "./syntax-check.js";

/** What js-yaml hands to a listener, beyond its declared type. */
export interface LoaderState extends Omit<State, "kind" | "result"> {
  kind: "scalar" | "sequence" | "mapping" | null;
  result: unknown;
  tag: string | null;
  anchor: string | null;
  anchorMap: Record<string, unknown>;
}

export interface LoaderOptions {
  schema: Schema;
  maxDepth: number;
  /** JSON has escapes and tabs that kubectl refuses in YAML. */
  isJson: boolean;
  /** Called after each node. `starts` holds the offsets at which js-yaml began the nodes around it, and then it. */
  onNode(state: LoaderState, starts: readonly number[]): void;
}

/** What a node adds to the JSON at the least. Long strings are quick to read, so they count for little. */
function leastJsonLength(value: unknown): number {
  return typeof value === "string" ? Math.min(value.length, 16) + 3 : 2;
}

export function load(text: string, { schema, maxDepth, isJson, onNode }: LoaderOptions): unknown[] {
  const check = isJson ? undefined : SyntaxCheck.ifNeeded(text);
  const starts: number[] = [];
  let values = 0;
  let jsonLeft = isLongObject(text) ? MAX_REQUEST_BYTES : Number.POSITIVE_INFINITY;
  let closed: unknown;
  let closedAt = -1;
  const listener = (event: EventType, state: LoaderState) => {
    if (event === "open") {
      starts.push(state.position);
      check?.open(state.position);
      return;
    }
    // js-yaml reads a value in a block as a possible key first, and so closes it twice.
    const isRepeat = state.position === closedAt && state.result === closed;
    if (!isRepeat) jsonLeft -= leastJsonLength(state.result);
    if ((!isRepeat && ++values > MAX_VALUES) || jsonLeft < 0) throw new SourceError(TOO_MANY_VALUES, 0);
    check?.close(state.kind === "scalar", state.anchor, state.position);
    onNode(state, starts);
    starts.pop();
    closed = state.result;
    closedAt = state.position;
  };
  try {
    const documents = loadAll(text, null, { schema, maxDepth, listener } as unknown as LoadOptions);
    check?.finish();
    return documents;
  } catch (error) {
    // A quote or a bracket that never closes is mended where it opens, and not at the end of the text.
    if (error instanceof YAMLException && error.reason.startsWith("unexpected end of the stream within")) {
      error.mark.position = skipBlank(text, starts.at(-1) ?? 0);
    }
    throw error;
  }
}
