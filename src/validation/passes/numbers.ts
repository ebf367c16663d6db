import { formatFloat } from "../../core/index.js";
import { isInt64 } from "../go/go-value.js";

type Numeric = number | bigint;

const INT64_LIMIT = 2 ** 63;

/** Against an integer, the server cuts a float64 bound to an int64. On amd64, one out of range becomes the lowest. */
function boundFor(value: Numeric, bound: number): Numeric {
  if (!isInt64(value)) return bound;
  if (Math.abs(bound) <= Number.MAX_SAFE_INTEGER) return Math.trunc(bound) + 0;
  return BigInt(Math.abs(bound) < INT64_LIMIT ? bound : -INT64_LIMIT);
}

function showBound(value: Numeric, bound: Numeric): string {
  return isInt64(value) ? String(bound) : formatFloat(Number(bound));
}

export function maximumFault(value: Numeric, maximum: number, exclusive: boolean): string | undefined {
  const bound = boundFor(value, maximum);
  if (exclusive ? value < bound : value <= bound) return undefined;
  return `should be less than ${exclusive ? "" : "or equal to "}${showBound(value, bound)}`;
}

export function minimumFault(value: Numeric, minimum: number, exclusive: boolean): string | undefined {
  const bound = boundFor(value, minimum);
  if (exclusive ? value > bound : value >= bound) return undefined;
  return `should be greater than ${exclusive ? "" : "or equal to "}${showBound(value, bound)}`;
}

/** `name` is the value's path. A factor that is not positive is itself shown as the bad value. */
export function multipleFault(value: Numeric, multipleOf: number): ((name: string) => [Numeric, string]) | undefined {
  const factor = boundFor(value, multipleOf);
  const shown = () => showBound(value, factor);
  if (factor <= 0) return (name) => [factor, `factor MultipleOf declared for ${name} must be positive: ${shown()}`];
  const isMultiple = isInt64(value)
    ? BigInt(value) % BigInt(factor) === 0n
    : isNearlyInteger(multipleOf < 1 ? (1 / multipleOf) * value : value / multipleOf);
  return isMultiple ? undefined : (name) => [value, `${name} in body should be a multiple of ${shown()}`];
}

/** The server's test of a float for being whole. It forgives a rounding error just above a positive integer only. */
export function isNearlyInteger(value: number): boolean {
  if (Number.isSafeInteger(value)) return true;
  const whole = Math.trunc(value);
  return whole > 0 && value <= Number.MAX_SAFE_INTEGER && (value - whole) / (value + whole) < 1e-9;
}
