const MICROSECOND = 1000n;
const MILLISECOND = 1000n * MICROSECOND;
const SECOND = 1000n * MILLISECOND;
const MINUTE = 60n * SECOND;
const HOUR = 60n * MINUTE;
const DAY = 24n * HOUR;
const INT64_LIMIT = 1n << 63n;

const GO_UNITS = new Map([
  ["ns", 1n],
  ["us", MICROSECOND],
  ["\u00b5s", MICROSECOND],
  ["\u03bcs", MICROSECOND],
  ["ms", MILLISECOND],
  ["s", SECOND],
  ["m", MINUTE],
  ["h", HOUR],
]);
const GO_TERM = /(\d*)(?:\.(\d*))?([^\d.]*)/y;

/** Go keeps the digits that fit in an int64, and scales them in floating point. */
function fractionOf(unit: bigint, digits: string): bigint {
  let numerator = 0n;
  let scale = 1;
  for (const digit of digits) {
    const next = numerator * 10n + BigInt(digit);
    if (next > INT64_LIMIT) break;
    numerator = next;
    scale *= 10;
  }
  return BigInt(Math.trunc(Number(numerator) * (Number(unit) / scale)));
}

/** Nanoseconds in a duration such as `-1h2.5m`, as Go's `time.ParseDuration` reads it. */
export function parseGoDuration(text: string): bigint | undefined {
  const negative = text.startsWith("-");
  const terms = negative || text.startsWith("+") ? text.slice(1) : text;
  if (terms === "0") return 0n;
  let total = 0n;
  GO_TERM.lastIndex = 0;
  do {
    const [, whole = "", fraction = "", unitName = ""] = GO_TERM.exec(terms) ?? [];
    const unit = GO_UNITS.get(unitName);
    if (unit === undefined || whole + fraction === "") return undefined;
    const term = BigInt(whole) * unit + (fraction ? fractionOf(unit, fraction) : 0n);
    total = BigInt.asUintN(64, total + term);
    if (term > INT64_LIMIT || total > INT64_LIMIT) return undefined;
  } while (GO_TERM.lastIndex < terms.length);
  if (negative) return -total;
  return total < INT64_LIMIT ? total : undefined;
}

const WORD_UNITS: [RegExp, bigint][] = [
  [/^(?:ns$|nano)/i, 1n],
  [/^(?:[uµ]s$|micro)/i, MICROSECOND],
  [/^(?:ms$|milli)/i, MILLISECOND],
  [/^(?:s$|sec)/i, SECOND],
  [/^(?:m$|min)/i, MINUTE],
  [/^(?:hr?$|hour)/i, HOUR],
  [/^(?:d$|day)/i, DAY],
  [/^(?:wk?$|week)/i, 7n * DAY],
];
const COUNT_AND_WORD = /(\d+)[\t\n\f\r ]*([A-Za-zµ]*)/g;

/**
 * Nanoseconds in a string of format `duration`: Go's syntax, or else the sum of every count followed by a unit
 * (`3 days`, `1w2d`). The server ignores whatever stands between those, and lets the sum wrap around.
 */
export function parseOpenApiDuration(text: string): bigint | undefined {
  let total = parseGoDuration(text);
  if (total !== undefined) return total;
  for (const [, digits = "", word] of text.matchAll(COUNT_AND_WORD)) {
    if (!word) continue;
    const count = BigInt(digits);
    if (count >= INT64_LIMIT) return undefined;
    const unit = WORD_UNITS.find(([spelling]) => spelling.test(word))?.[1];
    if (unit !== undefined) total = BigInt.asIntN(64, (total ?? 0n) + count * unit);
  }
  return total;
}
