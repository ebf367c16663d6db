import { Schema, Type, YAMLException } from "js-yaml";
import { explainSyntaxError } from "./advice.js";
import { FilledText } from "./empty-items.js";
import { MAX_DEPTH, TOO_DEEP } from "./limits.js";
import { type LoaderState, load } from "./loader.js";
import { mask, unmask } from "./mask.js";
import { SourceError } from "./source.js";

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
export function composeTrees(text: string, isJson: boolean): YamlNode[] {
  const filled = new FilledText(text);
  const masked = mask(filled.text);
  const isMasked = masked !== filled.text;
  const keys: YamlNode[] = [];
  const onNode = (state: LoaderState, starts: readonly number[]) => {
    if (typeof state.result === "string") {
      const scalar = filled.originalScalar(state.result);
      state.result = isMasked ? unmask(scalar, state.tag !== PLAIN && masked[state.position - 1] === '"') : scalar;
    }
    const node = toNode(state, filled.originalOffset(starts.at(-1) ?? 0), keys);
    const handle = new Handle(node, keys);
    state.result = handle;
    if (state.anchor !== null) state.anchorMap[state.anchor] = handle;
  };
  try {
    // A scalar in a block takes js-yaml two levels.
    return load(masked, { schema: ANY_TAG, maxDepth: MAX_DEPTH + 2, isJson, onNode }).map(
      (root) => (root as Handle).node,
    );
  } catch (error) {
    if (error instanceof SourceError) throw new SourceError(error.message, filled.originalOffset(error.offset));
    if (!(error instanceof YAMLException)) throw error;
    const offset = filled.originalOffset(error.mark.position);
    if (error.reason.includes("maxDepth")) throw new SourceError(TOO_DEEP, offset);
    throw new SourceError(explainSyntaxError(error.reason, text, offset), offset);
  }
}

function toNode({ kind, result, tag, position }: LoaderState, offset: number, keys: YamlNode[]): YamlNode {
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
  throw new SourceError("an anchor contains an alias to itself", position - 1);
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
