import { formatFloat } from "../../core/index.js";
import type { ShownValue } from "../go/field-error.js";
import { GoValue } from "../go/go-value.js";

type Numeric = number | bigint;

const INT64_LIMIT = 2 ** 63;

/** A value and a limit on it, which the server compares either as two int64 or as two float64. */
export class Comparison {
  private readonly value: Numeric;
  private readonly limit: Numeric;

  constructor(
    value: Numeric,
    limit: number,
    private readonly asIntegers: boolean,
  ) {
    this.value = asIntegers ? value : Number(value);
    this.limit = asIntegers ? toInt64(limit) : limit;
  }

  maximumFault(exclusive: boolean): NumberFault | undefined {
    if (exclusive ? this.value < this.limit : this.value <= this.limit) return undefined;
    return this.fault(`should be less than${exclusive ? "" : " or equal to"}`);
  }

  minimumFault(exclusive: boolean): NumberFault | undefined {
    if (exclusive ? this.value > this.limit : this.value >= this.limit) return undefined;
    return this.fault(`should be greater than${exclusive ? "" : " or equal to"}`);
  }

  /** A factor that is not positive is itself shown as the bad value. */
  multipleFault(): NumberFault | undefined {
    const { value, limit } = this;
    if (limit <= 0) {
      return (name) => [
        this.shown(limit),
        `factor MultipleOf declared for ${name} must be positive: ${this.text(limit)}`,
      ];
    }
    const isMultiple = this.asIntegers
      ? BigInt(value) % BigInt(limit) === 0n
      : isNearlyInteger(limit < 1 ? (1 / Number(limit)) * Number(value) : Number(value) / Number(limit));
    return isMultiple ? undefined : this.fault("should be a multiple of");
  }

  private fault(demand: string): NumberFault {
    return (name) => [this.shown(this.value), `${name} in body ${demand} ${this.text(this.limit)}`];
  }

  private text(number: Numeric): string {
    return this.asIntegers ? String(number) : formatFloat(Number(number));
  }

  private shown(number: Numeric): GoValue {
    return new GoValue(this.text(number), this.text(number));
  }
}

/** Given the value's path, the value and the detail of its error. */
export type NumberFault = (name: string) => [ShownValue, string];

/** On amd64, a float out of range becomes the lowest int64. */
function toInt64(limit: number): Numeric {
  if (Math.abs(limit) <= Number.MAX_SAFE_INTEGER) return Math.trunc(limit) + 0;
  return BigInt(Math.abs(limit) < INT64_LIMIT ? limit : -INT64_LIMIT);
}

/** The server's test of a float for being whole. It forgives a rounding error just above a positive integer only. */
export function isNearlyInteger(value: number): boolean {
  if (Number.isSafeInteger(value)) return true;
  const whole = Math.trunc(value);
  return whole > 0 && value <= Number.MAX_SAFE_INTEGER && (value - whole) / (value + whole) < 1e-9;
}
