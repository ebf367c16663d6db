import type { Failure } from "./failure.js";

/** Worth `digits` × 10^`exponent`. */
interface Amount {
  readonly digits: bigint;
  readonly exponent: number;
  /** Whether the server holds it in an int64. No other quantity converts to an integer, whatever its value. */
  readonly compact: boolean;
}

/** A resource quantity such as `500m` or `1.5Gi`. */
export interface Quantity extends Amount {
  readonly notation: "decimal" | "binary" | "exponent";
  /** The text it was read from, if the server takes that for canonical. */
  readonly text?: string;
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

function roundUpToNanos(digits: bigint, exponent: number): Amount {
  if (digits === 0n || exponent - NANO > MAX_SHIFT) return { digits, exponent, compact: false };
  if (exponent >= NANO) return { digits: shift(digits, exponent - NANO), exponent: NANO, compact: false };
  const divisor = 10n ** BigInt(Math.min(NANO - exponent, String(digits).length));
  return { digits: (digits + divisor - 1n) / divisor, exponent: NANO, compact: false };
}

function decimalAmount(whole: string, fraction: string, power: number): Amount {
  const digits = BigInt(whole + fraction);
  const exponent = power - fraction.length;
  const compact = whole.length + fraction.length <= 18 && exponent >= NANO;
  return compact ? { digits, exponent, compact } : roundUpToNanos(digits, exponent);
}

/** `power` is that of 1024. */
function binaryAmount(whole: string, fraction: string, power: number): Amount {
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
  const significant = whole.replace(/^0+/, "") || "0";
  const amount = (binaryPower ? binaryAmount : decimalAmount)(significant, fraction, power);
  // A suffix or a sign alone is zero, but only in the compact form.
  if (!amount.compact && whole + fraction === "") return { error: "unable to parse numeric part of quantity" };
  const { digits, exponent, compact } = amount;
  const looksCanonical = binaryPower
    ? Number(significant) % 8 !== 0
    : exponent % 3 === 0 && !/^0|000$/.test(significant + fraction);
  return {
    digits: sign === "-" ? -digits : digits,
    exponent,
    compact,
    notation: binaryPower ? "binary" : DECIMAL_SUFFIXES.includes(suffix) ? "decimal" : "exponent",
    text: compact && looksCanonical ? text : undefined,
  };
}

export function integerQuantity(value: bigint): Quantity {
  return { digits: value, exponent: 0, compact: true, notation: "exponent" };
}

/** The digits of both at one exponent. */
function align(a: Amount, b: Amount): [a: bigint, b: bigint, exponent: number] {
  const exponent = Math.min(a.exponent, b.exponent);
  return [shift(a.digits, a.exponent - exponent), shift(b.digits, b.exponent - exponent), exponent];
}

function addAmounts(a: Amount, b: Amount): Amount {
  const bothCompact = a.compact && b.compact;
  if (bothCompact && b.digits === 0n) return a;
  if (bothCompact && a.digits === 0n) return b;
  const [left, right, exponent] = align(a, b);
  const digits = left + right;
  return { digits, exponent, compact: bothCompact && [left, right, digits].every(fitsInt64) };
}

export function addQuantities(a: Quantity, b: Quantity): Quantity {
  return { ...addAmounts(a, b), notation: a.digits === 0n ? b.notation : a.notation, text: undefined };
}

export function subtractQuantities(a: Quantity, b: Quantity): Quantity {
  // The least int64 is its own negative, unless the sum has to leave the compact form.
  const compactSum = addQuantities(a, { ...b, digits: BigInt.asIntN(64, -b.digits) });
  return compactSum.compact ? compactSum : addQuantities(a, { ...b, digits: -b.digits, compact: false });
}

/** -1, 0 or 1. */
export function compareQuantities(a: Amount, b: Amount): number {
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

/** Undefined unless the amount is a whole number, 1024 or more in size. */
function formatBinary({ digits, exponent }: Amount): string | undefined {
  const divisor = shift(1n, Math.max(0, -exponent));
  let value = shift(digits, Math.max(0, exponent)) / divisor;
  if (digits % divisor !== 0n || value / 1024n === 0n) return undefined;
  let power = 0;
  for (; value % 1024n === 0n; power++) value /= 1024n;
  return `${value}${BINARY_SUFFIXES[power - 1] ?? ""}`;
}

function formatDecimal({ digits, exponent, notation }: Quantity): string {
  const text = String(digits);
  const significant = text.replace(/(?<!0)0+$/, "");
  const exact = exponent + text.length - significant.length;
  const power = 3 * Math.floor(exact / 3);
  const suffix = notation === "exponent" && power !== 0 ? `e${power}` : DECIMAL_SUFFIXES[(power - NANO) / 3];
  return significant + "0".repeat(exact - power) + (suffix ?? "");
}

/** The canonical text: a whole number with the largest suffix that allows one. */
export function formatQuantity(quantity: Quantity): string {
  if (quantity.digits === 0n) return "0";
  const binary = quantity.notation === "binary" ? formatBinary(quantity) : undefined;
  return quantity.text ?? binary ?? formatDecimal(quantity);
}
