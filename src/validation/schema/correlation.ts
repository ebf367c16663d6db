import { getOwn, isObject, type Json, jsonEqual } from "../../core/index.js";
import type { SchemaNode } from "./schema-node.js";

/** The old value of an object's member. Here and below, undefined means that there is none. */
export function oldMember(old: Json | undefined, key: string): Json | undefined {
  return isObject(old) ? getOwn(old, key) : undefined;
}

export type OldItemFinder = (item: Json) => Json | undefined;

/** Only the items of a keyed list have old values: the first old item with the same keys. */
export function oldItemFinder(old: Json | undefined, { listKeys }: SchemaNode): OldItemFinder | undefined {
  if (!listKeys || !Array.isArray(old)) return undefined;
  const byKey = new Map<unknown, Json>();
  for (let index = old.length - 1; index >= 0; index--) {
    const item = old[index] ?? null;
    byKey.set(keyOf(item, listKeys), item);
  }
  byKey.delete(undefined);
  return (item) => byKey.get(keyOf(item, listKeys));
}

function keyOf(item: Json, keys: readonly string[]): unknown {
  if (!isObject(item)) return undefined;
  let joined = "";
  for (const key of keys) {
    const part = getOwn(item, key);
    if (part === undefined || typeof part === "object") return undefined;
    if (keys.length === 1) return part;
    joined += typeof part === "string" ? `${JSON.stringify(part)},` : `${part},`;
  }
  return joined;
}

/**
 * Whether ratcheting takes a value for unchanged. A keyed list may be reordered. An object that holds a member
 * which its schema does not describe always counts as changed.
 */
export function isUnchanged(value: Json, old: Json | undefined, node: SchemaNode): boolean {
  if (Array.isArray(value)) {
    if (!Array.isArray(old) || old.length !== value.length) return false;
    const { items } = node;
    const oldItemOf = oldItemFinder(old, node);
    return items && oldItemOf
      ? value.every((item) => isUnchanged(item, oldItemOf(item), items))
      : jsonEqual(value, old);
  }
  if (!isObject(value)) return value === old;
  const keys = Object.keys(value);
  if (!isObject(old) || keys.length !== Object.keys(old).length) return false;
  return keys.every((key) => {
    const member = node.member(key);
    return member !== undefined && isUnchanged(value[key] ?? null, getOwn(old, key), member);
  });
}

/** Old and new are converted to one version before they are compared, so these never ratchet at the root. */
export function isTypeField(key: string): boolean {
  return key === "apiVersion" || key === "kind";
}
