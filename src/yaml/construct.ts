import { fromFloat, type Json, type JsonObject, setOwn } from "../core/index.js";
import { allowedAliasShare, MAX_DEPTH, MAX_DOCUMENT_LENGTH, MAX_VALUES, TOO_DEEP, TOO_MANY_VALUES } from "./limits.js";
import { formatFloatKey, parseInteger, resolvePlain, type Scalar } from "./scalars.js";
import { SourceError } from "./source.js";
import { PLAIN, type YamlNode } from "./tree.js";

type ScalarNode = Extract<YamlNode, { kind: "scalar" }>;
type MappingNode = Extract<YamlNode, { kind: "mapping" }>;

const STANDARD_TAG = "tag:yaml.org,2002:";
const BASE64 = /^[A-Za-z\d+/]*={0,2}$/;
const TIMESTAMP = /^\d{4}-\d\d?-\d\d?(?:[Tt ]\d\d?:\d\d?:\d\d?(?:\.\d+)?(?:Z|[-+]\d\d:\d\d)?)?$/;

export function dealias(node: YamlNode): YamlNode {
  return node.kind === "alias" ? node.target : node;
}

export function isMergeKey(node: YamlNode): boolean {
  return node.kind === "scalar" && node.text === "<<" && [PLAIN, "!", `${STANDARD_TAG}merge`].includes(node.tag ?? "");
}

/** What a merge key brings in, in the order to apply it: the first of a list wins. */
export function mergeSources(value: YamlNode): YamlNode[] {
  return value.kind === "sequence" ? value.items.toReversed() : [value];
}

function scalarValue({ text, tag, offset }: ScalarNode): Scalar {
  if (tag === PLAIN) return resolvePlain(text);
  if (!tag?.startsWith(STANDARD_TAG)) return text;
  const type = tag.slice(STANDARD_TAG.length);
  const value = taggedValue(type, text);
  if (value === undefined) throw new SourceError(`${JSON.stringify(text.slice(0, 40))} is not a !!${type}`, offset);
  return value;
}

function taggedValue(type: string, text: string): Scalar | undefined {
  const value = resolvePlain(text);
  switch (type) {
    case "null":
      return value === null ? null : undefined;
    case "bool":
      return typeof value === "boolean" ? value : undefined;
    case "int":
      return parseInteger(text) === undefined ? undefined : value;
    case "float":
      return typeof value === "number" || typeof value === "bigint" ? fromFloat(Number(value)) : undefined;
    case "timestamp":
      return TIMESTAMP.test(text) ? text : undefined;
    case "binary": {
      const digits = text.replaceAll("\n", "");
      return digits.length % 4 === 0 && BASE64.test(digits) ? Buffer.from(digits, "base64").toString() : undefined;
    }
    default:
      return text;
  }
}

/** The JSON key that kubectl makes of a node. */
export function keyText(written: YamlNode): string {
  const node = dealias(written);
  if (node.kind !== "scalar") {
    const advice = node.kind === "mapping" ? " (is this a {{ template }} that was not rendered?)" : "";
    throw new SourceError(`a ${node.kind} cannot be a key${advice}`, written.offset);
  }
  const value = scalarValue(node);
  if (value === null) throw new SourceError("a key cannot be null: quote it", written.offset);
  if (typeof value === "string" || typeof value === "boolean") return String(value);
  if (parseInteger(node.text) === undefined)
    return formatFloatKey(value === 0 && node.text.startsWith("-") ? -0 : Number(value));
  if (typeof value === "bigint" || Number.isSafeInteger(value)) return String(value);
  throw new SourceError("a key cannot be a number this large: quote it", written.offset);
}

/** Builds the value of a node tree as kubectl does. Each alias gives a copy. */
export function construct(root: YamlNode, warn: (message: string, offset: number) => void): Json {
  let values = 0;
  let aliasedValues = 0;
  let aliasedLength = 0;
  let outermostAlias: YamlNode | undefined;

  function count(node: YamlNode, depth: number): void {
    if (depth > MAX_DEPTH && node.kind !== "scalar") throw new SourceError(TOO_DEEP, (outermostAlias ?? node).offset);
    if (++values > MAX_VALUES) throw new SourceError(TOO_MANY_VALUES, root.offset);
    if (!outermostAlias) return;
    aliasedValues++;
    if (node.kind === "scalar") aliasedLength += node.text.length;
    if (aliasedLength > MAX_DOCUMENT_LENGTH || (values > 1000 && aliasedValues / values > allowedAliasShare(values))) {
      throw new SourceError("document contains excessive aliasing", outermostAlias.offset);
    }
  }

  /** A mapping that is merged is built straight `into` its host, so that nested merges copy nothing. */
  function build(node: YamlNode, depth: number, into?: JsonObject): Json {
    count(node, depth);
    if (node.kind === "sequence") return node.items.map((item) => build(item, depth + 1));
    if (node.kind === "mapping") return buildMapping(node, depth, into ?? {});
    if (node.kind === "alias") {
      outermostAlias ??= node;
      const copy = build(node.target, depth, into);
      if (outermostAlias === node) outermostAlias = undefined;
      return copy;
    }
    const value = scalarValue(node);
    if (typeof value !== "number" || Number.isFinite(value)) return value;
    throw new SourceError(`${node.text} is a number that JSON cannot hold: quote it if it is text`, node.offset);
  }

  function buildMapping(node: MappingNode, depth: number, object: JsonObject): JsonObject {
    const written = new Set<string>();
    for (const [index, keyNode] of node.keys.entries()) {
      const valueNode = node.values[index] as YamlNode;
      if (isMergeKey(keyNode)) {
        merge(object, valueNode, depth);
        continue;
      }
      count(dealias(keyNode), depth);
      const key = keyText(keyNode);
      if (written.has(key) && !outermostAlias) {
        warn(`duplicate key ${JSON.stringify(key)}: the last value wins`, keyNode.offset);
      }
      written.add(key);
      setOwn(object, key, build(valueNode, depth + 1));
    }
    return object;
  }

  function merge(object: JsonObject, value: YamlNode, depth: number): void {
    for (const source of mergeSources(value)) {
      if (dealias(source).kind !== "mapping") {
        throw new SourceError("the merge key << needs a mapping, or a list of mappings", source.offset);
      }
      // A merge counts as a level, which bounds a chain of them.
      build(source, depth + 1, object);
    }
  }

  return build(root, 1);
}
