import { isBase64 } from "./base64.js";
import { parseOpenApiDuration } from "./duration.js";
import { isEmailAddress } from "./email.js";
import { isFailure } from "./failure.js";
import { isAscii, utf8Length } from "./go-text.js";
import { isIp, isLenientCidr, isLenientIp } from "./ip.js";
import { dns1123LabelErrors, dns1123SubdomainErrors } from "./names.js";
import { isOpenApiDate, isOpenApiDateTime } from "./time.js";
import { parseRequestUri, type UrlOptions } from "./url.js";

export type FormatCheck = (text: string) => boolean;

/** The differences between servers that bear on formats. A version's table of behaviours fits this type. */
export interface FormatOptions extends UrlOptions {
  /** `k8s-short-name` and `k8s-long-name` are checked. */
  readonly k8sNameFormats: boolean;
  readonly bareMacAddresses?: boolean;
}

function matching(syntax: RegExp): FormatCheck {
  return (text) => syntax.test(text);
}

function uuid(version = "[0-9a-f]", variant = "[0-9a-f]"): FormatCheck {
  return matching(
    new RegExp(`^[0-9a-f]{8}-?[0-9a-f]{4}-?${version}[0-9a-f]{3}-?${variant}[0-9a-f]{3}-?[0-9a-f]{12}$`, "i"),
  );
}

function isHostname(text: string): boolean {
  if (utf8Length(text) > 255 || text.split(".").some((label) => utf8Length(label) > 63)) return false;
  // Every letter counts as `a` and every symbol as `0`. ASCII text is spared the cost of the Unicode classes.
  const shape = isAscii(text)
    ? text.replace(/[$+<=>^`|~]/g, "0")
    : text.replace(/\p{L}/gu, "a").replace(/\p{S}/gu, "0");
  return /^(?:[a-z0-9]-?[a-z0-9]*|(?:[a-z0-9](?:[a-z0-9-]*[a-z0-9])?\.)+[a-z]{2,})$/i.test(shape);
}

/** Six, eight or twenty bytes, in pairs between colons or dashes, or in fours between dots. */
function isMacAddress(text: string, { bareMacAddresses }: FormatOptions): boolean {
  const digits = text.replace(/[:.-]/g, "").length;
  if (digits !== 12 && digits !== 16 && digits !== 40) return false;
  if (bareMacAddresses && /^[0-9a-f]+$/i.test(text)) return true;
  return /^(?:[0-9a-f]{2}([:-])(?:[0-9a-f]{2}\1)+[0-9a-f]{2}|(?:[0-9a-f]{4}\.)+[0-9a-f]{4})$/i.test(text);
}

function digitSum(digits: string, weigh: (digit: number, index: number) => number): number {
  return [...digits].reduce((sum, digit, index) => sum + weigh(digit === "X" ? 10 : Number(digit), index), 0);
}

const ISBN_SEPARATORS = /[\t\n\f\r -]/g;

function isIsbn10(text: string): boolean {
  const digits = text.replace(ISBN_SEPARATORS, "");
  return /^\d{9}[\dX]$/.test(digits) && digitSum(digits, (digit, index) => digit * (index + 1)) % 11 === 0;
}

function isIsbn13(text: string): boolean {
  const digits = text.replace(ISBN_SEPARATORS, "");
  return /^\d{13}$/.test(digits) && digitSum(digits, (digit, index) => (index % 2 ? 3 * digit : digit)) % 10 === 0;
}

const CARD_NUMBER =
  /^(?:4\d{12}|(?:4\d|5[1-5]|35|65)\d{14}|6011\d{12}|3[47]\d{13}|3(?:0[0-5]|[68]\d)\d{11}|(?:2131|1800)\d{11})$/;

function isCreditCard(text: string): boolean {
  const digits = text.replace(/\D/g, "");
  const luhn = (digit: number, index: number) =>
    (digits.length - index) % 2 ? digit : 2 * digit - (digit > 4 ? 9 : 0);
  return CARD_NUMBER.test(digits) && digitSum(digits, luhn) % 10 === 0;
}

const COLOR_CHANNEL = "[\\t\\n\\f\\r ]*(?:[1-9]?\\d|1\\d\\d|2[0-4]\\d|25[0-5])[\\t\\n\\f\\r ]*";

const CHECKS: Record<string, (text: string, options: FormatOptions) => boolean> = {
  bsonobjectid: matching(/^[0-9a-f]{24}$/i),
  byte: isBase64,
  cidr: isLenientCidr,
  creditcard: isCreditCard,
  date: isOpenApiDate,
  "date-time": isOpenApiDateTime,
  duration: (text) => parseOpenApiDuration(text) !== undefined,
  email: isEmailAddress,
  hexcolor: matching(/^#?(?:[0-9a-f]{3}){1,2}$/i),
  hostname: isHostname,
  ipv4: (text) => text.includes(".") && isLenientIp(text),
  ipv6: (text) => text.includes(":") && isIp(text),
  isbn: (text) => isIsbn10(text) || isIsbn13(text),
  isbn10: isIsbn10,
  isbn13: isIsbn13,
  "k8s-long-name": (text) => dns1123SubdomainErrors(text).length === 0,
  "k8s-short-name": (text) => dns1123LabelErrors(text).length === 0,
  mac: isMacAddress,
  password: () => true,
  rgbcolor: matching(new RegExp(`^rgb\\(${COLOR_CHANNEL},${COLOR_CHANNEL},${COLOR_CHANNEL}\\)$`)),
  ssn: matching(/^\d{3}[- ]\d{2}[- ]\d{4}$/),
  uri: (text, options) => !isFailure(parseRequestUri(text, options)),
  uuid: uuid(),
  uuid3: uuid("3"),
  uuid4: uuid("4", "[89ab]"),
  uuid5: uuid("5", "[89ab]"),
};

/** Every format that has a check, in its usual spelling. */
export const STRING_FORMAT_NAMES: readonly string[] = Object.keys(CHECKS);

const withoutDashes = (name: string) => name.replaceAll("-", "");
const CHECKS_BY_BARE_NAME = new Map(Object.entries(CHECKS).map(([name, check]) => [withoutDashes(name), check]));
const DEFAULT_OPTIONS: FormatOptions = {
  k8sNameFormats: false,
  strictUrlHosts: true,
  urlBracketOpensHost: false,
  strictUrlColons: false,
};

/** The check for an OpenAPI `format`, or undefined if the server ignores it. Dashes in the name do not count. */
export function stringFormat(name: string, options: FormatOptions = DEFAULT_OPTIONS): FormatCheck | undefined {
  const bareName = withoutDashes(name);
  const check = CHECKS_BY_BARE_NAME.get(bareName);
  if (!check || (bareName.startsWith("k8s") && !options.k8sNameFormats)) return undefined;
  return (text) => check(text, options);
}
