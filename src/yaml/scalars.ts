import { formatFloat, fromFloat, fromInteger } from "../core/index.js";

export type Scalar = null | boolean | number | bigint | string;

const INT64_LIMIT = 2n ** 63n;
const UINT64_LIMIT = 2n ** 64n;

function spellings<T>(value: T, ...words: string[]): [string, T][] {
  return words.flatMap((word) =>
    [word, word.replace(/[a-z]/, (first) => first.toUpperCase()), word.toUpperCase()].map((text): [string, T] => [
      text,
      value,
    ]),
  );
}

const WORDS = new Map<string, Scalar>([
  ...spellings(true, "y", "yes", "on", "true"),
  ...spellings(false, "n", "no", "off", "false"),
  ...spellings(null, "", "~", "null"),
  ...spellings(Number.POSITIVE_INFINITY, ".inf", "+.inf"),
  ...spellings(Number.NEGATIVE_INFINITY, "-.inf"),
  ...[".nan", ".NaN", ".NAN"].map((text): [string, number] => [text, Number.NaN]),
]);

const NUMBER_START = /^[-+.\d]/;
const SMALL_DECIMAL = /^(?:0|-?[1-9]\d{0,14})$/;
const INTEGER = /^([-+]?)(0x[\da-f]+|0o[0-7]+|0b[01]+|0[0-7]*|[1-9]\d*)$/i;
const FLOAT = /^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:e[-+]?\d+)?$/i;
/** After a leading point, an underscore counts only between two digits. */
const STRAY_UNDERSCORE = /(?<!\d)_|_(?!\d)/;

/** What kubectl makes of an unquoted scalar. The result may be infinite or NaN, which JSON cannot hold. */
export function resolvePlain(text: string): Scalar {
  const word = text.length <= 5 ? WORDS.get(text) : undefined;
  if (word !== undefined) return word;
  if (!NUMBER_START.test(text)) return text;
  if (SMALL_DECIMAL.test(text)) return Number(text);
  if (text.startsWith(".") && STRAY_UNDERSCORE.test(text)) return text;
  const integer = parseInteger(text);
  if (integer !== undefined) return fromInteger(integer);
  const digits = text.replaceAll("_", "");
  return FLOAT.test(digits) && Number.isFinite(Number(digits)) ? fromFloat(Number(digits)) : text;
}

/** An integer that fits 64 bits, in any base. */
export function parseInteger(text: string): bigint | undefined {
  const [, sign, digits] = INTEGER.exec(text.replaceAll("_", "")) ?? [];
  if (digits === undefined || digits.replace(/^0\D?0*/, "").length > 64) return undefined;
  const magnitude = BigInt(/^0\d/.test(digits) ? `0o${digits}` : digits);
  const value = sign === "-" ? -magnitude : magnitude;
  return value >= -INT64_LIMIT && value < (sign ? INT64_LIMIT : UINT64_LIMIT) ? value : undefined;
}

/** kubectl turns a key that is a float into text with 32 bits of precision. */
export function formatFloatKey(value: number): string {
  const single = Math.fround(value);
  if (Number.isNaN(single)) return ".nan";
  if (!Number.isFinite(single)) return single > 0 ? ".inf" : "-.inf";
  if (Object.is(single, -0)) return "-0";
  let precision = 1;
  while (Math.fround(Number(single.toPrecision(precision))) !== single) precision++;
  return formatFloat(Number(single.toPrecision(precision)));
}
