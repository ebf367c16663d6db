import { isUtf8 } from "node:buffer";
import { formatFloat } from "../../core/index.js";
import { isFailure, parseGoDuration, parseRfc3339 } from "../../formats/index.js";
import { scanCost, scanEstimate } from "../cost.js";
import { type FunctionDeclaration, func, type Library, type Overload } from "../declarations.js";
import { dispatch } from "../run/dispatch.js";
import { BOOL, BYTES, DOUBLE, DURATION, DYN, INT, STRING, TIMESTAMP, type Type, typeOfType, UINT } from "../types.js";
import { CelError, Double, Duration, type Int, type Outcome, type Timestamp, typeOf, type Uint } from "../values.js";
import { A } from "./common.js";
import {
  checkedInt,
  checkedTimestamp,
  checkedUint,
  INT_OVERFLOW,
  NANOS_PER_SECOND,
  splitSeconds,
  UINT_OVERFLOW,
} from "./numbers.js";

const DECIMAL = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i;
const HEXADECIMAL = /^([+-]?)0x(?=\.?[\da-f])([\da-f]*)\.?([\da-f]*)p([+-]?\d+)$/i;
const DIGIT_SEPARATOR = /(?<=\d)_(?=\d)/g;
const HEX_DIGIT_SEPARATOR = /(?<=[\da-fx])_(?=[\da-f])/gi;

/** Go's `strconv.ParseFloat`. */
function parseDouble(written: string): Double | undefined {
  if (/^nan$/i.test(written)) return new Double(Number.NaN);
  if (/^[+-]?inf(?:inity)?$/i.test(written)) return new Double(written.startsWith("-") ? -Infinity : Infinity);
  const text = written.replace(/^[+-]?0x/i.test(written) ? HEX_DIGIT_SEPARATOR : DIGIT_SEPARATOR, "");
  const value = DECIMAL.test(text) ? Number(text) : parseHexDouble(text);
  return Number.isFinite(value) ? new Double(value) : undefined;
}

function parseHexDouble(text: string): number {
  const [matched, sign, whole, fraction = "", exponent] = HEXADECIMAL.exec(text) ?? [];
  if (!matched) return Number.NaN;
  return (sign === "-" ? -1 : 1) * Number(`0x${whole}${fraction}`) * 2 ** (Number(exponent) - 4 * fraction.length);
}

function unlessError<T>(value: T | CelError): T | undefined {
  return value instanceof CelError ? undefined : value;
}

function parseBool(text: string): boolean | undefined {
  if (/^(?:1|t|T|true|TRUE|True)$/.test(text)) return true;
  return /^(?:0|f|F|false|FALSE|False)$/.test(text) ? false : undefined;
}

function parseDuration(text: string): Duration | undefined {
  const nanos = parseGoDuration(text);
  return nanos === undefined ? undefined : new Duration(nanos);
}

function parseTimestamp(text: string): Outcome | undefined {
  const instant = parseRfc3339(text);
  return isFailure(instant) ? undefined : checkedTimestamp(instant.epochNanos, instant.offsetSeconds);
}

export function durationText({ nanos }: Duration): string {
  const seconds = Number(nanos / NANOS_PER_SECOND) + Number(nanos % NANOS_PER_SECOND) / 1e9;
  const [digits = "", exponent] = String(Math.abs(seconds)).split("e-");
  const plain = exponent ? `0.${"0".repeat(Number(exponent) - 1)}${digits.replace(".", "")}` : digits;
  return `${seconds < 0 ? "-" : ""}${plain}s`;
}

export function timestampText(time: Timestamp): string {
  const [seconds, nanos] = splitSeconds(time);
  const clock = new Date((seconds + time.offsetSeconds) * 1000).toISOString().slice(0, -5).replace(/^\+0/, "");
  const fraction = `.${String(nanos).padStart(9, "0")}`.replace(/\.?0*$/, "");
  const minutes = Math.trunc(Math.abs(time.offsetSeconds) / 60);
  const offset = [Math.trunc(minutes / 60), minutes % 60].map((part) => String(part).padStart(2, "0")).join(":");
  return clock + fraction + (minutes === 0 ? "Z" : (time.offsetSeconds < 0 ? "-" : "+") + offset);
}

export function decodeUtf8(bytes: Uint8Array): string | CelError {
  return isUtf8(bytes)
    ? Buffer.from(bytes).toString()
    : new CelError("invalid UTF-8 in bytes, cannot convert to string");
}

function conversionError(from: Type, to: Type): CelError {
  return new CelError(`type conversion error from '${from.name}' to '${to.name}'`);
}

/** `parse` gives undefined for text that does not spell a `type`. */
function fromString(type: Type, parse: (text: string) => Outcome | undefined): Overload {
  return func([STRING], type, (text: string) => parse(text) ?? conversionError(STRING, type));
}

function conversion(name: string, type: Type, overloads: Overload[]): FunctionDeclaration {
  return { name, isConversion: true, overloads: [func([type], type, (same: Outcome) => same), ...overloads] };
}

/** A conversion that the checker tries on a literal. */
function checkingLiterals(declaration: FunctionDeclaration): FunctionDeclaration {
  return {
    ...declaration,
    checkLiterals({ args: [arg] }) {
      const fails =
        arg?.kind === "literal" && dispatch(declaration, declaration.overloads, [arg.value]) instanceof CelError;
      return fails ? { offset: arg.offset, message: `invalid ${declaration.name} argument` } : undefined;
    },
  };
}

export const conversionsLibrary: Library = {
  functions: [
    { name: "type", isConversion: true, overloads: [func([A], typeOfType(A), typeOf)] },
    { name: "dyn", isConversion: true, overloads: [func([A], DYN, (same: Outcome) => same)] },
    conversion("bool", BOOL, [fromString(BOOL, parseBool)]),
    conversion("int", INT, [
      func([UINT], INT, ({ value }: Uint) => checkedInt(value)),
      func([DOUBLE], INT, ({ value }: Double) =>
        Math.abs(value) < 2 ** 63 ? checkedInt(BigInt(Math.trunc(value))) : INT_OVERFLOW,
      ),
      fromString(INT, (text) => (/^[+-]?\d+$/.test(text) ? unlessError(checkedInt(BigInt(text))) : undefined)),
      func([DURATION], INT, ({ nanos }: Duration) => checkedInt(nanos)),
      func([TIMESTAMP], INT, (time: Timestamp) => splitSeconds(time)[0]),
    ]),
    conversion("uint", UINT, [
      func([INT], UINT, (value: Int) => checkedUint(BigInt(value))),
      func([DOUBLE], UINT, ({ value }: Double) =>
        value >= 0 && value < 2 ** 64 ? checkedUint(BigInt(Math.trunc(value))) : UINT_OVERFLOW,
      ),
      fromString(UINT, (text) => (/^\d+$/.test(text) ? unlessError(checkedUint(BigInt(text))) : undefined)),
    ]),
    conversion("double", DOUBLE, [
      func([INT], DOUBLE, (value: Int) => new Double(Number(value))),
      func([UINT], DOUBLE, ({ value }: Uint) => new Double(Number(value))),
      fromString(DOUBLE, parseDouble),
    ]),
    conversion("string", STRING, [
      func([BOOL], STRING, String),
      func([INT], STRING, String),
      func([UINT], STRING, ({ value }: Uint) => String(value)),
      func([DOUBLE], STRING, ({ value }: Double) => formatFloat(value)),
      func([DURATION], STRING, durationText),
      func([TIMESTAMP], STRING, timestampText),
      func([BYTES], STRING, decodeUtf8, {
        cost: ([bytes]) => scanCost(bytes),
        estimate: ([bytes]) => ({ cost: scanEstimate(bytes), resultSize: { ...bytes.size, min: bytes.size.min / 4n } }),
      }),
    ]),
    conversion("bytes", BYTES, [
      func([STRING], BYTES, (text: string) => Buffer.from(text), {
        cost: ([text]) => scanCost(text),
        estimate: ([text]) => ({
          cost: scanEstimate(text),
          resultSize: { min: text.size.min, max: BigInt.asUintN(64, text.size.max * 4n) },
        }),
      }),
    ]),
    checkingLiterals(
      conversion("duration", DURATION, [
        // The server declares this one, but cannot run it.
        func([INT], DURATION, () => conversionError(INT, DURATION)),
        fromString(DURATION, parseDuration),
      ]),
    ),
    checkingLiterals(
      conversion("timestamp", TIMESTAMP, [
        func([INT], TIMESTAMP, (seconds: Int) => checkedTimestamp(BigInt(seconds) * NANOS_PER_SECOND, 0)),
        fromString(TIMESTAMP, parseTimestamp),
      ]),
    ),
  ],
};
