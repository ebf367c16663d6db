import { type ByteString, toByteString } from "./byte-string.js";
import { type Failure, isFailure } from "./failure.js";
import { hex } from "./go-text.js";

export interface Instant {
  readonly epochNanos: bigint;
  /** The offset from UTC that the text was written in. */
  readonly offsetSeconds: number;
}

/** One piece of a Go time layout. */
interface Element {
  readonly layout: string;
  readonly syntax: RegExp;
  /** Names the part of the matched text that is out of range, if any. */
  readonly outOfRange?: (text: string) => string | undefined;
}

function bounded(layout: string, syntax: RegExp, name: string, min: number, max: number): Element {
  const outOfRange = (text: string) => {
    const value = Number.parseInt(text, 10);
    return value < min || value > max ? name : undefined;
  };
  return { layout, syntax, outOfRange };
}

const DASH: Element = { layout: "-", syntax: /-/y };
const COLON: Element = { layout: ":", syntax: /:/y };
const DATE: Element[] = [
  { layout: "2006", syntax: /\d{4}/y },
  DASH,
  bounded("01", /\d\d/y, "month", 1, 12),
  DASH,
  { layout: "02", syntax: /\d\d/y },
];
const LOCAL_DATE_TIME: Element[] = [
  ...DATE,
  { layout: "T", syntax: /T/y },
  bounded("15", /\d\d?/y, "hour", 0, 23),
  COLON,
  bounded("04", /\d\d/y, "minute", 0, 59),
  COLON,
  bounded("05", /\d\d(?:[.,]\d+)?/y, "second", 0, 59),
];
const ZONE: Element = {
  layout: "Z07:00",
  // Go reports an offset that is out of range before it looks at the sign.
  syntax: /Z|[+-]\d\d:\d\d|.(?:2[5-9]|[3-9]\d):..|.\d\d:(?:6[1-9]|[7-9]\d)/sy,
  outOfRange(text) {
    if (/:(?:6[1-9]|[7-9]\d)$/.test(text)) return "time zone offset minute";
    return Number(text.slice(1, 3)) > 24 ? "time zone offset hour" : undefined;
  },
};
const RFC_3339 = [...LOCAL_DATE_TIME, ZONE];

/** Go's time package has its own quoting, in which every byte beyond ASCII is escaped. */
function quoteTime(bytes: ByteString): string {
  const escaped = bytes.replace(/["\\]/g, "\\$&").replace(/[^ -\x7f]/g, (byte) => `\\x${hex(byte.charCodeAt(0), 2)}`);
  return `"${escaped}"`;
}

function timeFailure(bytes: ByteString, cause: string): Failure {
  return { error: `parsing time ${quoteTime(bytes)}${cause}` };
}

function split(bytes: ByteString, elements: Element[]): string[] | Failure {
  const parts: string[] = [];
  let position = 0;
  for (const { layout, syntax, outOfRange } of elements) {
    syntax.lastIndex = position;
    const part = syntax.exec(bytes)?.[0];
    if (part === undefined) {
      const whole = elements.map((element) => element.layout).join("");
      return timeFailure(bytes, ` as "${whole}": cannot parse ${quoteTime(bytes.slice(position))} as "${layout}"`);
    }
    const name = outOfRange?.(part);
    if (name) return timeFailure(bytes, `: ${name} out of range`);
    parts.push(part);
    position += part.length;
  }
  return position < bytes.length ? timeFailure(bytes, `: extra text: ${quoteTime(bytes.slice(position))}`) : parts;
}

function isCalendarDate(year: number, month: number, day: number): boolean {
  const isLeapYear = year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
  const days = [31, isLeapYear ? 29 : 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month - 1] ?? 0;
  return day >= 1 && day <= days;
}

function offsetOf(zone: string): number {
  if (zone === "Z") return 0;
  const seconds = Number(zone.slice(1, 3)) * 3600 + Number(zone.slice(4)) * 60;
  return zone.startsWith("-") ? 0 - seconds : seconds;
}

function parse(text: string, elements: Element[]): Instant | Failure {
  const bytes = toByteString(text);
  const parts = split(bytes, elements);
  if (isFailure(parts)) return parts;
  const [year, , month, , day, , hour = "0", , minute = "0", , second = "0", zone = "Z"] = parts;
  if (!isCalendarDate(Number(year), Number(month), Number(day))) return timeFailure(bytes, ": day out of range");
  const midnight = new Date(0).setUTCFullYear(Number(year), Number(month) - 1, Number(day)) / 1000;
  const offsetSeconds = offsetOf(zone);
  const seconds = midnight + Number(hour) * 3600 + Number(minute) * 60 + Number(second.slice(0, 2)) - offsetSeconds;
  return { epochNanos: BigInt(seconds) * 1_000_000_000n + BigInt(second.slice(3, 12).padEnd(9, "0")), offsetSeconds };
}

/** Go's `time.Parse(time.RFC3339, text)`. */
export function parseRfc3339(text: string): Instant | Failure {
  return parse(text, RFC_3339);
}

/** The value of a `date-time` string: RFC 3339, or the same without a zone. The empty string is the epoch. */
export function parseOpenApiDateTime(text: string): Instant | Failure {
  if (text === "") return { epochNanos: 0n, offsetSeconds: 0 };
  const zoned = parse(text, RFC_3339);
  return isFailure(zoned) ? parse(text, LOCAL_DATE_TIME) : zoned;
}

export function parseOpenApiDate(text: string): Instant | Failure {
  return parse(text, DATE);
}

const DATE_SYNTAX = /^\d{4}-\d\d-\d\d$/;
const DATE_TIME_SYNTAX =
  /^\d{4}-\d\d-\d\d[Tt](?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:[^\nTt]\d+)?(?:[Zz]|[+-]\d\d:\d\d)(?:$|[Tt])/u;

function startsWithCalendarDate(text: string): boolean {
  return isCalendarDate(Number(text.slice(0, 4)), Number(text.slice(5, 7)), Number(text.slice(8, 10)));
}

export function isOpenApiDate(text: string): boolean {
  return DATE_SYNTAX.test(text) && startsWithCalendarDate(text);
}

/**
 * The check of format `date-time`, which is not the parser: it takes lower case, any offset, any character before
 * the fraction, and anything after a second `T`.
 */
export function isOpenApiDateTime(text: string): boolean {
  return DATE_TIME_SYNTAX.test(text) && startsWithCalendarDate(text);
}
