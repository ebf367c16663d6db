import { fixedDigits, formatFloat } from "../../core/index.js";
import { compareUtf8, quote } from "../../formats/index.js";
import { Type, type TypeKind } from "../types.js";
import { CelError, CelMap, Double, Duration, isInt, List, type Outcome, Timestamp, typeOf, Uint } from "../values.js";
import { decodeUtf8, durationText, timestampText } from "./conversions.js";

/** What follows a `%` in `format`. */
export interface Clause {
  /** The types that pass the check of literal arguments. */
  readonly kinds: readonly TypeKind[];
  readonly complaint: string;
  /** Undefined for a value of the wrong type. */
  write(value: Outcome, precision: number): string | CelError | undefined;
}

function inRadix(value: Outcome, radix: number): string | undefined {
  if (value instanceof Uint) return value.value.toString(radix);
  return isInt(value) ? value.toString(radix) : undefined;
}

function hexadecimal(value: Outcome): string | undefined {
  if (typeof value === "string" || value instanceof Uint8Array) return Buffer.from(value).toString("hex");
  return inRadix(value, 16);
}

const MAX_WIDTH = 1_000_000;
const NAMED_DOUBLES = ["NaN", "Infinity", "-Infinity"];

/** A clause for doubles, which the server writes for readers of American English. */
function localized(write: (magnitude: number, precision: number) => string) {
  return (value: Outcome, precision: number): string | undefined => {
    const isNamed = typeof value === "string" && NAMED_DOUBLES.includes(value);
    if (!isNamed && !(value instanceof Double)) return undefined;
    const number = value instanceof Double ? value.value : Number(value);
    if (Number.isNaN(number)) return "NaN";
    return (number < 0 ? "-" : "") + (Number.isFinite(number) ? write(Math.abs(number), precision) : "∞");
  };
}

/** The server keeps a precision in one byte. */
function fixedPoint(magnitude: number, precision: number): string {
  const [whole = "", fraction] = fixedDigits(magnitude, precision % 256).split(".");
  return whole.replace(/\B(?=(?:\d{3})+$)/g, ",") + (fraction ? `.${fraction}` : "");
}

/** The server takes the precision for a width here, and always writes six decimals. */
function scientific(magnitude: number, times: string): string {
  const [digits, power] = magnitude.toExponential(6).split("e");
  const exponent = String(Math.abs(Number(power))).padStart(2, "0");
  const raised = exponent.replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹".charAt(Number(digit)));
  return `${digits}${times}10${Number(power) < 0 ? "⁻" : ""}${raised}`;
}

function plainText(value: Outcome): string | CelError | undefined {
  if (typeof value !== "object" || value === null) return String(value);
  if (value instanceof List) return enclose("[]", value.toArray().map(literalText));
  if (value instanceof CelMap) return mapText(value);
  if (value instanceof Double) return formatFloat(value.value);
  if (value instanceof Uint8Array) {
    const text = decodeUtf8(value);
    return text instanceof CelError
      ? new CelError(`could not convert argument ${quote(text.message)} to string`)
      : text;
  }
  if (value instanceof Duration) return durationText(value);
  if (value instanceof Timestamp) return timestampText(value);
  return value instanceof Type ? value.name : inRadix(value, 10);
}

/** Inside a list or a map, a value is written as CEL would spell it. */
function literalText(value: Outcome): string | CelError {
  if (value instanceof Double) {
    if (!Number.isFinite(value.value)) return quote(formatFloat(value.value));
    return (value.value < 0 || Object.is(value.value, -0) ? "-" : "") + fixedDigits(value.value, 6);
  }
  const text = plainText(value) ?? new CelError(`no formatting function for ${typeOf(value).name}`);
  if (text instanceof CelError) return text;
  const { kind } = typeOf(value);
  if (kind === "duration" || kind === "timestamp") return `${kind}(${quote(text)})`;
  if (kind === "bytes") return `b${quote(text)}`;
  return kind === "string" ? quote(text) : text;
}

function mapText(map: CelMap): string | CelError {
  const odd = map.keys().find((key) => typeof key === "object" && !(key instanceof Uint));
  if (odd !== undefined) return new CelError(`no formatting function for map key of type ${typeOf(odd).name}`);
  const entries = map.keys().map((key) => [literalText(key) as string, literalText(map.find(key) ?? null)] as const);
  entries.sort(([a], [b]) => compareUtf8(a, b));
  return enclose(
    "{}",
    entries.map(([key, value]) => (value instanceof CelError ? value : `${key}:${value}`)),
  );
}

function enclose([open, close]: string, parts: (string | CelError)[]): string | CelError {
  return parts.find((part) => part instanceof CelError) ?? `${open}${parts.join(", ")}${close}`;
}

const INTEGERS: TypeKind[] = ["int", "uint"];
const HEX: Omit<Clause, "write"> = {
  kinds: [...INTEGERS, "string", "bytes"],
  complaint: "only integers, byte buffers, and strings can be formatted as hex",
};

export type Clauses = Readonly<Record<string, Clause>>;

/** By their letter. `times` is the sign in scientific notation. */
export const createClauses = (times: string): Clauses => ({
  s: {
    kinds: [...HEX.kinds, "double", "bool", "list", "map", "timestamp", "duration", "type", "null"],
    complaint:
      "string clause can only be used on strings, bools, bytes, ints, doubles, maps, lists, types, durations, and timestamps",
    write: plainText,
  },
  d: {
    kinds: INTEGERS,
    complaint: "decimal clause can only be used on integers",
    write: (value) => inRadix(value, 10),
  },
  o: { kinds: INTEGERS, complaint: "octal clause can only be used on integers", write: (value) => inRadix(value, 8) },
  b: {
    kinds: [...INTEGERS, "bool"],
    complaint: "only integers and bools can be formatted as binary",
    write: (value) => inRadix(typeof value === "boolean" ? Number(value) : value, 2),
  },
  x: { ...HEX, write: hexadecimal },
  X: { ...HEX, write: (value) => hexadecimal(value)?.toUpperCase() },
  f: {
    kinds: ["double", "string"],
    complaint: "fixed-point clause can only be used on doubles",
    write: localized(fixedPoint),
  },
  e: {
    kinds: ["double", "string"],
    complaint: "scientific clause can only be used on doubles",
    write: (value, width) =>
      localized((magnitude) => scientific(magnitude, times))(value, width)?.padStart(Math.min(width, MAX_WIDTH)),
  },
});
