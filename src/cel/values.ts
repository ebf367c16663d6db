import * as types from "./types.js";

/** An `int`: a number while it is a safe integer, a bigint only beyond that. So `===` compares two of them. */
export type Int = number | bigint;

export type Value =
  | null
  | boolean
  | Int
  | string
  | Uint8Array
  | Uint
  | Double
  | Duration
  | Timestamp
  | List
  | CelMap
  | Optional
  | OpaqueValue
  | types.Type;

/** Errors are returned, not thrown: `&&`, `||` and the macros can absorb them, and evaluation still costs. */
export class CelError {
  constructor(readonly message: string) {}
}

export type Outcome = Value | CelError;

export const NO_SUCH_OVERLOAD = new CelError("no such overload");

/** The answer to an operand that cannot be used: its own error, if it is one. */
export function asError(value: Outcome): CelError {
  return value instanceof CelError ? value : NO_SUCH_OVERLOAD;
}

/** Thrown to end the whole evaluation, where the server cancels it or recovers from a panic. */
export class Abort {
  constructor(readonly message: string) {}
}

export const TOO_LARGE = new Abort("internal error: the result is too large");

/** Joining lists costs next to nothing, so a rule could double one until memory runs out. No request holds this many. */
const MAX_LIST_SIZE = 4_000_000;

export const MIN_INT = -(2n ** 63n);
export const MAX_INT = 2n ** 63n - 1n;
export const MAX_UINT = 2n ** 64n - 1n;

export function toInt(value: bigint): Int {
  const small = Number(value);
  return Number.isSafeInteger(small) ? small : value;
}

export function isInt(value: unknown): value is Int {
  return typeof value === "number" || typeof value === "bigint";
}

export class Uint {
  constructor(readonly value: bigint) {}
}

export class Double {
  constructor(readonly value: number) {}
}

export class Duration {
  constructor(readonly nanos: bigint) {}
}

export class Timestamp {
  constructor(
    readonly epochNanos: bigint,
    readonly offsetSeconds = 0,
  ) {}
}

export class Optional {
  static readonly NONE = new Optional(undefined);

  /** It holds an error only for data that does not fit its schema. */
  constructor(readonly value: Outcome | undefined) {}
}

/** A value of a library's own type. */
export abstract class OpaqueValue {
  abstract readonly type: types.Type;

  abstract equals(other: Value): boolean | CelError;

  /** The answer when the item that it is compared with cannot be read. */
  equalsUnreadable(error: CelError): false | CelError {
    return error;
  }

  /** What the server holds inside it, as Go's `(%T)%v` writes that. Undefined if it holds the CEL value itself. */
  describeInGo(): string | undefined {
    return undefined;
  }

  /** What the cost tracker takes as this value's size. */
  costSize(): number {
    return 1;
  }
}

/** Items are outcomes, because data that does not fit its schema fails only when it is read. */
export class List {
  constructor(readonly items: readonly unknown[]) {}

  get size(): number {
    return this.items.length;
  }

  get(index: number): Outcome {
    return this.items[index] as Outcome;
  }

  toArray(): Outcome[] {
    return this.items.map((_, index) => this.get(index));
  }

  /** A list with rules of its own overrides these three. Undefined leaves the answer to CEL's rules. */
  equals(_other: Value): boolean | CelError | undefined {
    return undefined;
  }

  contains(_item: Value): boolean | CelError | undefined {
    return undefined;
  }

  protected join(other: List): Outcome {
    if (this.size === 0) return other;
    return other.size === 0 ? this : new List([...this.toArray(), ...other.toArray()]);
  }

  concat(other: List): Outcome {
    if (this.size + other.size > MAX_LIST_SIZE) throw TOO_LARGE;
    return this.join(other);
  }

  /** The same data as it reads without a schema. */
  withoutSchema(): List {
    return this;
  }
}

/** A map, or an object: the server represents both alike. */
export abstract class CelMap {
  abstract readonly size: number;

  abstract find(key: Value): Outcome | undefined;

  abstract keys(): Value[];

  /** Undefined leaves the answer to CEL's rules. */
  equals(_other: Value): boolean | CelError | undefined {
    return undefined;
  }

  /** The same data as it reads without a schema. */
  withoutSchema(): CelMap {
    return this;
  }
}

export function typeOf(value: Outcome): types.Type {
  if (typeof value === "string") return types.STRING;
  if (typeof value === "boolean") return types.BOOL;
  if (typeof value !== "object") return types.INT;
  if (value === null) return types.NULL;
  if (value instanceof List) return types.LIST;
  if (value instanceof CelMap) return types.MAP;
  if (value instanceof OpaqueValue) return value.type;
  if (value instanceof Optional) return types.OPTIONAL;
  if (value instanceof Double) return types.DOUBLE;
  if (value instanceof Uint) return types.UINT;
  if (value instanceof Duration) return types.DURATION;
  if (value instanceof Timestamp) return types.TIMESTAMP;
  if (value instanceof Uint8Array) return types.BYTES;
  return value instanceof CelError ? types.ERROR : types.TYPE;
}

const GO_TYPE_NAMES: Partial<Record<types.TypeKind, string>> = {
  list: "*types.baseList",
  map: "*types.baseMap",
  opaque: "*types.Optional",
  type: "*types.Type",
};

/** A few of the server's errors name the Go type that stands for a value. */
export function goTypeName(value: Value): string {
  const { kind } = typeOf(value);
  return GO_TYPE_NAMES[kind] ?? `types.${kind.charAt(0).toUpperCase()}${kind.slice(1)}`;
}
