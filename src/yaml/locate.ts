import type { Path } from "../core/index.js";
import { dealias, isMergeKey, keyText, mergeSources } from "./construct.js";
import type { YamlNode } from "./tree.js";

/** A value, and the node that introduces it: its key, or the value itself in a list. */
interface Member {
  head: YamlNode;
  value: YamlNode;
}

const memberCache = new WeakMap<YamlNode, Map<string, Member>>();

function addMembers(node: YamlNode, members: Map<string, Member>): Map<string, Member> {
  if (node.kind !== "mapping") return members;
  node.keys.forEach((head, index) => {
    const value = node.values[index] as YamlNode;
    if (!isMergeKey(head)) members.set(keyText(head), { head, value });
    else for (const source of mergeSources(value)) addMembers(dealias(source), members);
  });
  return members;
}

function membersOf(node: YamlNode): Map<string, Member> {
  const members = memberCache.get(node) ?? addMembers(node, new Map());
  memberCache.set(node, members);
  return members;
}

/** Follows `path` as far as the document has it. */
export function findMember(root: YamlNode, path: Readonly<Path>): Member & { exact: boolean } {
  let member: Member = { head: root, value: root };
  for (const step of path) {
    const node = dealias(member.value);
    const item = node.kind === "sequence" ? node.items[Number(step)] : undefined;
    const next = item ? { head: item, value: item } : membersOf(node).get(String(step));
    if (!next) return { ...member, exact: false };
    member = next;
  }
  return { ...member, exact: true };
}
