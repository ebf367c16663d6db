import type { Failure } from "./failure.js";

/** A resource quantity such as `500m` or `1.5Gi`, worth `digits` × 10^`exponent`. */
export interface Quantity {
  readonly digits: bigint;
  readonly exponent: number;
  /** Whether the server holds it in an int64. No other quantity converts to an integer, whatever its value. */
  readonly compact: boolean;
}

const SYNTAX = /^([+-]?)(\d*)(?:\.(\d*))?(?!\d)([eEinumkKMGTP]*[+-]?\d*)$/;
const BAD_SYNTAX: Failure = {
  error: "quantities must match the regular expression '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'",
};
const DECIMAL_SUFFIXES = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];
const BINARY_SUFFIXES = ["Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];
const NANO = -9;
const MAX_INT64 = (1n << 63n) - 1n;
/** No more zeros than this are ever written out, so that `1e999999999` cannot exhaust memory. */
const MAX_SHIFT = 10_000;

const fitsInt64 = (value: bigint) => BigInt.asIntN(64, value) === value;
const shift = (digits: bigint, places: number) => digits * 10n ** BigInt(Math.min(places, MAX_SHIFT));

function decimalExponent(suffix: string): number | undefined {
  const index = DECIMAL_SUFFIXES.indexOf(suffix);
  if (index >= 0) return NANO + 3 * index;
  if (!/^[eE][+-]?\d+$/.test(suffix)) return undefined;
  const exponent = BigInt(suffix.slice(1));
  return fitsInt64(exponent) ? Number(BigInt.asIntN(32, exponent)) : undefined;
}

function roundUpToNanos(digits: bigint, exponent: number): Quantity {
  if (digits === 0n || exponent - NANO > MAX_SHIFT) return { digits, exponent, compact: false };
  if (exponent >= NANO) return { digits: shift(digits, exponent - NANO), exponent: NANO, compact: false };
  const divisor = 10n ** BigInt(Math.min(NANO - exponent, String(digits).length));
  return { digits: (digits + divisor - 1n) / divisor, exponent: NANO, compact: false };
}

function decimalAmount(whole: string, fraction: string, power: number): Quantity {
  const digits = BigInt(whole + fraction);
  const exponent = power - fraction.length;
  const compact = whole.length + fraction.length <= 18 && exponent >= NANO;
  return compact ? { digits, exponent, compact } : roundUpToNanos(digits, exponent);
}

/** `power` is that of 1024. */
function binaryAmount(whole: string, fraction: string, power: number): Quantity {
  const digits = BigInt(whole + fraction) << BigInt(10 * power);
  if (fraction === "" && whole.length + 3 * power <= 14) return { digits, exponent: 0, compact: true };
  const amount = roundUpToNanos(digits, 0 - fraction.length);
  const cap = { digits: MAX_INT64, exponent: 0, compact: false };
  return compareQuantities(amount, cap) > 0 ? cap : amount;
}

export function parseQuantity(text: string): Quantity | Failure {
  const match = SYNTAX.exec(text);
  if (!match || text === "") return BAD_SYNTAX;
  const [, sign, whole = "", fraction = "", suffix = ""] = match;
  const binaryPower = BINARY_SUFFIXES.indexOf(suffix) + 1;
  const power = binaryPower || decimalExponent(suffix);
  if (power === undefined) return { error: "unable to parse quantity's suffix" };
  const amount = (binaryPower ? binaryAmount : decimalAmount)(whole.replace(/^0+/, "") || "0", fraction, power);
  // A suffix or a sign alone is zero, but only in the compact form.
  if (!amount.compact && whole + fraction === "") return { error: "unable to parse numeric part of quantity" };
  return sign === "-" ? { ...amount, digits: -amount.digits } : amount;
}

export function integerQuantity(value: bigint): Quantity {
  return { digits: value, exponent: 0, compact: true };
}

/** The digits of both at one exponent. */
function align(a: Quantity, b: Quantity): [a: bigint, b: bigint, exponent: number] {
  const exponent = Math.min(a.exponent, b.exponent);
  return [shift(a.digits, a.exponent - exponent), shift(b.digits, b.exponent - exponent), exponent];
}

export function addQuantities(a: Quantity, b: Quantity): Quantity {
  const bothCompact = a.compact && b.compact;
  if (bothCompact && b.digits === 0n) return a;
  if (bothCompact && a.digits === 0n) return b;
  const [left, right, exponent] = align(a, b);
  const digits = left + right;
  return { digits, exponent, compact: bothCompact && [left, right, digits].every(fitsInt64) };
}

export function subtractQuantities(a: Quantity, b: Quantity): Quantity {
  // The least int64 is its own negative, unless the sum has to leave the compact form.
  const compactSum = addQuantities(a, { ...b, digits: BigInt.asIntN(64, -b.digits) });
  return compactSum.compact ? compactSum : addQuantities(a, { ...b, digits: -b.digits, compact: false });
}

/** -1, 0 or 1. */
export function compareQuantities(a: Quantity, b: Quantity): number {
  const [left, right] = align(a, b);
  return left < right ? -1 : Number(left > right);
}

/** Undefined also for a whole number that was written with a fraction, such as `1.0` or `1000m`. */
export function quantityToInteger({ digits, exponent, compact }: Quantity): bigint | undefined {
  if (!compact || exponent < 0) return undefined;
  const value = shift(digits, exponent);
  return fitsInt64(value) ? value : undefined;
}

/** Go's `math.Pow10`, which is not always the nearest double: it joins two table entries. */
function powerOfTen(exponent: number): number {
  const low = Math.abs(exponent) % 32;
  if (exponent >= 0) return Number(`1e${exponent - low}`) * Number(`1e${low}`);
  return Number(`1e${exponent + low}`) / Number(`1e${low}`);
}

export function quantityToFloat({ digits, exponent }: Quantity): number {
  return Number(digits) * powerOfTen(exponent);
}
