import { compareUtf8 } from "../formats/index.js";
import { Type } from "./types.js";
import {
  asError,
  CelError,
  CelMap,
  Double,
  Duration,
  isInt,
  List,
  OpaqueValue,
  Optional,
  type Outcome,
  Timestamp,
  Uint,
} from "./values.js";

/** `a == b`. The left side decides, and one that comes from a schema or a library may answer with an error. */
export function equals(a: Outcome, b: Outcome): boolean | CelError {
  return a === null || b === null ? a === b : ownEquals(a, b);
}

/** Like `equals`, but asks `a` even about null, as the server does for items. */
export function ownEquals(a: Outcome, b: Outcome): boolean | CelError {
  if (typeof a !== "object" || a === null) return a === b || (isInt(a) && typeof b === "object" && compare(a, b) === 0);
  if (a instanceof CelError) return a;
  if (a instanceof List || a instanceof CelMap || a instanceof OpaqueValue) {
    if (b instanceof CelError) return a instanceof OpaqueValue ? a.equalsUnreadable(b) : b;
    return a.equals(b) ?? sameContents(a, b);
  }
  if (a instanceof Optional) {
    if (!(b instanceof Optional)) return false;
    return a.value === undefined || b.value === undefined ? a.value === b.value : ownEquals(a.value, b.value);
  }
  return a instanceof Type ? b instanceof Type && a.name === b.name : compare(a, b) === 0;
}

/** Only a plain `false` tells two items apart here: an error does not. */
function sameContents(a: Outcome, b: Outcome): boolean {
  if (a instanceof List) {
    return b instanceof List && a.size === b.size && a.items.every((_, i) => equals(a.get(i), b.get(i)) !== false);
  }
  if (!(a instanceof CelMap && b instanceof CelMap) || a.size !== b.size) return false;
  return a.keys().every((key) => {
    const other = b.find(key);
    return other !== undefined && equals(a.find(key) ?? null, other) !== false;
  });
}

/** `item in list`. */
export function listContains(list: List, item: Outcome): boolean | CelError {
  if (item instanceof CelError) return item;
  return list.contains(item) ?? list.items.some((_, index) => ownEquals(item, list.get(index)) === true);
}

function order(a: number | bigint, b: number | bigint): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

function numberIn(value: Outcome): number | bigint | undefined {
  if (isInt(value)) return value;
  return value instanceof Double || value instanceof Uint ? value.value : undefined;
}

/** Negative, zero or positive. Numbers of different types compare; nothing else of different types does. */
export function compare(a: Outcome, b: Outcome): number | CelError {
  if (typeof a === "string" && typeof b === "string") return compareUtf8(a, b);
  const left = numberIn(a);
  const right = numberIn(b);
  if (left !== undefined && right !== undefined) {
    if (Number.isNaN(left) || Number.isNaN(right)) return new CelError("NaN values cannot be ordered");
    return a instanceof Double || b instanceof Double ? order(Number(left), Number(right)) : order(left, right);
  }
  if (typeof a === "boolean" && typeof b === "boolean") return Number(a) - Number(b);
  if (a instanceof Duration && b instanceof Duration) return order(a.nanos, b.nanos);
  if (a instanceof Timestamp && b instanceof Timestamp) return order(a.epochNanos, b.epochNanos);
  if (a instanceof Uint8Array && b instanceof Uint8Array) return Buffer.compare(a, b);
  return asError(b);
}
