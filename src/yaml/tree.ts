import { type EventType, type LoadOptions, loadAll, Schema, type State, Type, YAMLException } from "js-yaml";
import { MAX_DEPTH, MAX_VALUES, TOO_DEEP, TOO_MANY_VALUES } from "./limits.js";
import { SourceError, skipBlank } from "./source.js";

/** What js-yaml hands to a listener, beyond its declared type. */
export interface LoaderState extends Omit<State, "kind" | "result"> {
  kind: "scalar" | "sequence" | "mapping" | null;
  result: unknown;
  tag: string | null;
  anchor: string | null;
  anchorMap: Record<string, unknown>;
}

export function loadWith(
  text: string,
  schema: Schema,
  maxDepth: number,
  listener: (event: EventType, state: LoaderState) => void,
): unknown[] {
  return loadAll(text, null, { schema, maxDepth, listener } as unknown as LoadOptions);
}

/** js-yaml's tag for a scalar that has neither quotes nor a tag. */
export const PLAIN = "?";

/** A node as it is written: scalars are text, and keys may repeat. `offset` may lie before leading white space. */
export type YamlNode = { offset: number } & (
  | { kind: "scalar"; text: string; tag: string | null }
  | { kind: "sequence"; items: YamlNode[] }
  | { kind: "mapping"; keys: YamlNode[]; values: YamlNode[] }
  | { kind: "alias"; target: YamlNode }
);

/**
 * Stands for a node while js-yaml builds the collection around it. js-yaml turns each key into a string, so a
 * handle's string is unique, and leads back to the node.
 */
class Handle {
  constructor(
    readonly node: YamlNode,
    private readonly keys: YamlNode[],
  ) {}

  get [Symbol.toStringTag](): string {
    return "Handle";
  }

  toString(): string {
    return String(this.keys.push(this.node) - 1);
  }
}

const ANY_TAG = new Schema({
  explicit: (["scalar", "sequence", "mapping"] as const).map((kind) => new Type("", { kind, multi: true })),
});

/** The node trees in `text`: more than one only where `...` ends a document. */
export function composeTrees(text: string): YamlNode[] {
  const offsets: number[] = [];
  const keys: YamlNode[] = [];
  let count = 0;
  const listener = (event: EventType, state: LoaderState) => {
    if (event === "open") {
      offsets.push(state.position);
      return;
    }
    const node = toNode(state, offsets.pop() ?? 0, keys);
    if (node !== (state.result as Handle | null)?.node && ++count > MAX_VALUES)
      throw new SourceError(TOO_MANY_VALUES, 0);
    const handle = new Handle(node, keys);
    state.result = handle;
    if (state.anchor !== null) state.anchorMap[state.anchor] = handle;
  };
  try {
    // A scalar in a block takes js-yaml two levels.
    return loadWith(text, ANY_TAG, MAX_DEPTH + 2, listener).map((root) => (root as Handle).node);
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    throw new SourceError(error.reason.includes("maxDepth") ? TOO_DEEP : error.reason, error.mark.position);
  }
}

function toNode({ kind, result, tag, input }: LoaderState, offset: number, keys: YamlNode[]): YamlNode {
  if (result instanceof Handle) {
    const { node } = result;
    if (kind === null && node.offset < offset) return { kind: "alias", offset, target: node };
    // js-yaml read this node as a possible key, and now closes it again as the value that it proved to be.
    return node.kind === "scalar" && tag !== null ? { ...node, tag } : node;
  }
  if (kind === "sequence" || kind === "mapping") return toCollection(result, offset, keys);
  if (kind === "scalar" || result === null) {
    return { kind: "scalar", offset, text: (result as string | null) ?? "", tag: tag ?? (kind ? null : PLAIN) };
  }
  throw new SourceError("an anchor contains an alias to itself", skipBlank(input, offset));
}

function toCollection(collection: unknown, offset: number, keys: YamlNode[]): YamlNode {
  const child = (member: unknown): YamlNode => {
    if (member instanceof Handle) return member.node;
    // js-yaml reports no node for a value that is left out, nor for the mapping in `[a: 1]`.
    return member === null ? { kind: "scalar", offset, text: "", tag: PLAIN } : toCollection(member, offset, keys);
  };
  if (Array.isArray(collection)) return { kind: "sequence", offset, items: collection.map(child) };
  const pairs = collection as Record<string, unknown>;
  const ids = Object.keys(pairs);
  return {
    kind: "mapping",
    offset,
    keys: ids.map((id) => keys[Number(id)] ?? child(null)),
    values: ids.map((id) => child(pairs[id])),
  };
}
