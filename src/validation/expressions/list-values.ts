import {
  type CelError,
  Double,
  List,
  NO_SUCH_OVERLOAD,
  type Outcome,
  ownEquals,
  unhashable,
  type Value,
} from "../../cel/index.js";
import { getOwn } from "../../core/index.js";
import { isInt64 } from "../go/go-value.js";
import { DataList, dataOf, Foreign, goTypeOf, isJsonObject, type Reader } from "./data.js";
import { escapeName } from "./names.js";

/** The value of an atomic list. */
export class SchemaList extends DataList {
  override equals(other: Value): boolean | CelError {
    if (!(other instanceof List)) return NO_SUCH_OVERLOAD;
    return this.size === other.size && this.equalsItems(other);
  }

  protected equalsItems(other: List): boolean | CelError {
    for (let index = 0; index < this.size; index++) {
      const same = ownEquals(this.get(index), other.get(index));
      if (same !== true) return same;
    }
    return true;
  }

  override contains(wanted: Value): boolean | CelError {
    let answer: boolean | CelError = false;
    for (let index = 0; index < this.size; index++) {
      const same = ownEquals(this.get(index), wanted);
      if (same === true) return true;
      answer ||= same;
    }
    return answer;
  }

  protected override join(other: List): Outcome {
    return new SchemaList([...this.items, ...other.toArray().map(dataOf)], this.read);
  }
}

/** What stands for a scalar in a hash table. As in Go, a float never equals an int, and a collection cannot be a key. */
function identity(data: unknown): unknown {
  if (typeof data === "string") return `s${data}`;
  if (data instanceof Foreign && data.value instanceof Double) return `f${data.value.value}`;
  if (typeof data === "number" || typeof data === "bigint") return `${isInt64(data) ? "i" : "f"}${data}`;
  if (typeof data !== "object" || data === null) return data ?? null;
  const type = goTypeOf(data);
  if (type.includes("[")) throw unhashable(type);
  return data;
}

/** The value of a list of type `set`: order does not count, and `+` is the union. */
export class SetList extends SchemaList {
  /** The server's `+` adds to its left operand's table, and so changes what later operations on that operand find. */
  private table: Set<unknown> | undefined = undefined;

  private members(): Set<unknown> {
    if (this.table) return this.table;
    // If an item cannot be a key, the part that was filled by then stays.
    this.table = new Set();
    for (const item of this.items) this.table.add(identity(item));
    return this.table;
  }

  protected override equalsItems(other: List): boolean {
    const members = this.members();
    return other.toArray().every((item) => members.has(identity(dataOf(item))));
  }

  protected override join(other: List): Outcome {
    const members = this.members();
    const union = [...this.items];
    for (const item of other.toArray().map(dataOf)) {
      if (!members.has(identity(item))) union.push(item);
      members.add(identity(item));
    }
    return new SetList(union, this.read);
  }
}

/** The value of a list of type `map`: order does not count, and `+` replaces the items whose keys are taken. */
export class KeyedList extends SchemaList {
  constructor(
    items: readonly unknown[],
    read: Reader,
    private readonly keyNames: readonly string[],
  ) {
    super(items, read);
  }

  /** The server looks for a key under its escaped name, so one that needs escaping is never found. */
  private keyReader(): (item: unknown) => unknown {
    const names = this.keyNames.map((name) => escapeName(name) ?? name);
    return (item) => {
      if (!isJsonObject(item)) return Symbol("no key");
      const parts = names.map((name) => identity(getOwn(item, name)));
      return parts.length === 1 ? parts[0] : JSON.stringify(parts);
    };
  }

  private positions(keyOf: (item: unknown) => unknown): Map<unknown, number> {
    return new Map(this.items.map((item, index) => [keyOf(item), index]));
  }

  protected override equalsItems(other: List): boolean | CelError {
    const keyOf = this.keyReader();
    const positions = this.positions(keyOf);
    for (const item of other.toArray()) {
      const position = positions.get(keyOf(dataOf(item)));
      const same = position !== undefined && ownEquals(this.get(position), item);
      if (same !== true) return same;
    }
    return true;
  }

  protected override join(other: List): Outcome {
    const keyOf = this.keyReader();
    const positions = this.positions(keyOf);
    const merged = [...this.items];
    for (const item of other.toArray().map(dataOf)) merged[positions.get(keyOf(item)) ?? merged.length] = item;
    return new KeyedList(merged, this.read, this.keyNames);
  }
}
