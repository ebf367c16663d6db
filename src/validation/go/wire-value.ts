import {
  type FieldError,
  formatPath,
  fromFloat,
  fromInteger,
  type Json,
  type JsonObject,
  MAX_REQUEST_BYTES,
  type Path,
  setOwn,
} from "../../core/index.js";

export const MAX_DEPTH = 1000;
/** A value takes at least two bytes, so more than this many cannot fit the server's limit of 3 MiB. */
const MAX_VALUES = MAX_REQUEST_BYTES / 2;

/** A request that the server could not even read. */
export class DecodeError extends Error {
  constructor(
    message: string,
    readonly path: Path = [],
  ) {
    super(message);
  }

  /** The server gives no causes for such a request, so we supply one. */
  toFieldError(): FieldError {
    return {
      field: formatPath(this.path) || "<nil>",
      reason: "FieldValueInvalid",
      message: this.message,
      path: this.path,
    };
  }
}

/** Copies JavaScript values into what the server would read from their JSON, and keeps track of where it is. */
export class WireReader {
  readonly path: Path = [];
  private valueCount = 0;

  /** Checks a value and resolves its `toJSON`. Lists and objects come back uncopied. */
  shallow(value: unknown): unknown {
    if (++this.valueCount > MAX_VALUES) throw new DecodeError("the object is larger than the request limit of 3 MiB");
    switch (typeof value) {
      case "string":
        return value.toWellFormed();
      case "boolean":
        return value;
      case "number":
        // Adding 0 turns -0 into 0.
        return Number.isSafeInteger(value) ? value + 0 : this.unsafeNumber(value);
      case "bigint":
        return fromInteger(value);
      case "undefined":
        return null;
      case "object":
        return value === null ? null : this.container(value);
      default:
        throw this.failure(`a ${typeof value} cannot be written as JSON`);
    }
  }

  deep(input: unknown): Json {
    const value = this.shallow(input);
    if (typeof value !== "object" || value === null) return value as Json;
    if (Array.isArray(value)) return Array.from(value, (item, index) => this.deepAt(index, item));
    const copy: JsonObject = {};
    for (const key of Object.keys(value)) {
      const member = (value as Record<string, unknown>)[key];
      if (member !== undefined) setOwn(copy, key, this.deepAt(key, member));
    }
    return copy;
  }

  deepAt(step: string | number, value: unknown): Json {
    this.path.push(step);
    const copy = this.deep(value);
    this.path.pop();
    return copy;
  }

  private container(value: object): unknown {
    if (this.path.length >= MAX_DEPTH) {
      throw new DecodeError(
        `the object is cyclic, or nested more than ${MAX_DEPTH} levels deep`,
        this.path.slice(0, 2),
      );
    }
    const { toJSON } = value as { toJSON?: unknown };
    if (typeof toJSON !== "function") return value;
    const converted: unknown = toJSON.call(value);
    return typeof converted === "object" ? converted : this.shallow(converted);
  }

  private unsafeNumber(value: number): number | bigint {
    if (!Number.isFinite(value)) throw this.failure(`${value} cannot be written as JSON`);
    return fromFloat(value);
  }

  private failure(reason: string): DecodeError {
    return new DecodeError(`${this.path.join(".") || "the object"}: ${reason}`, [...this.path]);
  }
}

export function toWireValue(value: unknown): Json {
  return new WireReader().deep(value);
}
