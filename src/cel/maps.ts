import { formatFloat } from "../formats/go-text.js";
import { CelError, CelMap, Double, type Int, type Outcome, toInt, typeOf, Uint, type Value } from "./values.js";

/** The int that a uint or a whole double equals, so that numbers of any type meet in one hash table. */
export function hashKey(value: Outcome): Outcome | Int {
  if (typeof value !== "object") return value;
  if (value instanceof Uint) return toInt(value.value);
  return value instanceof Double && Number.isInteger(value.value) ? toInt(BigInt(value.value)) : value;
}

/** A map that an expression builds. */
export class BuiltMap extends CelMap {
  private readonly entries = new Map<unknown, readonly [Value, Outcome]>();

  get size(): number {
    return this.entries.size;
  }

  find(key: Value): Outcome | undefined {
    return this.entries.get(BuiltMap.slot(key))?.[1];
  }

  keys(): Value[] {
    return Array.from(this.entries.values(), ([key]) => key);
  }

  set(key: Value, value: Outcome): void {
    this.entries.set(BuiltMap.slot(key), [key, value]);
  }

  delete(key: Value): void {
    this.entries.delete(BuiltMap.slot(key));
  }

  private static slot(key: Value): unknown {
    const slot = hashKey(key);
    return slot instanceof Double ? slot.value : slot;
  }
}

export function mapFromEntries(entries: Iterable<readonly [Value, Outcome]>): BuiltMap {
  const map = new BuiltMap();
  for (const [key, value] of entries) map.set(key, value);
  return map;
}

/** Writes a key as the server's errors do. */
export function describeKey(key: Value): string {
  if (key instanceof Double) return formatFloat(key.value);
  if (key instanceof Uint) return String(key.value);
  return typeof key === "object" ? typeOf(key).name : String(key);
}

export function noSuchKey(key: Value): CelError {
  return new CelError(`no such key: ${describeKey(key)}`);
}
