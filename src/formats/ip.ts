import { type ByteString, quoteBytes, toByteString } from "./byte-string.js";
import { type Failure, isFailure } from "./failure.js";
import { quote } from "./go-text.js";

export interface IpAddress {
  /** 4 bytes for IPv4, 16 for IPv6. */
  readonly bytes: readonly number[];
  readonly zone: string;
}

export interface IpPrefix {
  readonly address: IpAddress;
  readonly length: number;
}

/** What is wrong with an address, and the text from where it goes wrong. */
class Flaw {
  constructor(
    readonly cause: string,
    readonly at = "",
  ) {}
}

function parseDottedQuad(text: ByteString): number[] | Flaw {
  const octets: number[] = [];
  let value = 0;
  let digits = 0;
  for (let index = 0; index < text.length; index++) {
    const digit = text.charCodeAt(index) - 48;
    if (digit >= 0 && digit <= 9) {
      if (digits++ === 1 && value === 0) return new Flaw("IPv4 field has octet with leading zero");
      value = value * 10 + digit;
      if (value > 255) return new Flaw("IPv4 field has value >255");
      continue;
    }
    if (text[index] !== ".") return new Flaw("unexpected character", text.slice(index));
    if (digits === 0 || index === text.length - 1) {
      return new Flaw("IPv4 field must have at least one digit", text.slice(index));
    }
    if (octets.push(value) === 4) return new Flaw("IPv4 address too long");
    value = digits = 0;
  }
  return octets.push(value) < 4 ? new Flaw("IPv4 address too short") : octets;
}

/** Fills the gap that `::` stands for; `gap` is its offset in bytes, or -1. */
function expand(bytes: number[], gap: number): number[] | Flaw {
  if (bytes.length === 16) return gap < 0 ? bytes : new Flaw("the :: must expand to at least one field of zeros");
  if (gap < 0) return new Flaw("address string too short");
  return bytes.toSpliced(gap, 0, ...new Array<number>(16 - bytes.length).fill(0));
}

function finishWithDottedQuad(bytes: number[], gap: number, rest: ByteString): number[] | Flaw {
  if (gap < 0 && bytes.length !== 12) {
    return new Flaw("embedded IPv4 address must replace the final 2 fields of the address", rest);
  }
  if (bytes.length > 12) return new Flaw("too many hex fields to fit an embedded IPv4 at the end of the address", rest);
  const octets = parseDottedQuad(rest);
  return octets instanceof Flaw ? octets : expand([...bytes, ...octets], gap);
}

function parseHexGroups(text: ByteString): number[] | Flaw {
  const bytes: number[] = [];
  let gap = text.startsWith("::") ? 0 : -1;
  let rest = gap === 0 ? text.slice(2) : text;
  while (bytes.length < 16 && (rest !== "" || gap < 0)) {
    const group = /^[0-9a-fA-F]{0,5}/.exec(rest)?.[0] ?? "";
    if (group.length > 4) return new Flaw("each group must have 4 or less digits", rest);
    if (group === "") return new Flaw("each colon-separated field must have at least one digit", rest);
    if (rest[group.length] === ".") return finishWithDottedQuad(bytes, gap, rest);
    const value = Number.parseInt(group, 16);
    bytes.push(value >> 8, value & 0xff);
    rest = rest.slice(group.length);
    if (rest === "") break;
    if (!rest.startsWith(":")) return new Flaw("unexpected character, want colon", rest);
    if (rest === ":") return new Flaw("colon must be followed by more characters", rest);
    rest = rest.slice(1);
    if (!rest.startsWith(":")) continue;
    if (gap >= 0) return new Flaw("multiple :: in address", rest);
    gap = bytes.length;
    rest = rest.slice(1);
  }
  return rest === "" ? expand(bytes, gap) : new Flaw("trailing garbage after address", rest);
}

function parseAddressBytes(text: ByteString): number[] | Flaw {
  const separator = /[.:%]/.exec(text)?.[0];
  if (separator === ".") return parseDottedQuad(text);
  if (separator !== ":") return new Flaw(separator ? "missing IPv6 address" : "unable to parse IP");
  const percent = text.indexOf("%");
  if (percent === text.length - 1) return new Flaw("zone must be a non-empty string");
  return parseHexGroups(percent < 0 ? text : text.slice(0, percent));
}

export function parseIpBytes(text: ByteString): IpAddress | Failure {
  const bytes = parseAddressBytes(text);
  if (bytes instanceof Flaw) {
    return { error: `ParseAddr(${quoteBytes(text)}): ${bytes.cause}${bytes.at && ` (at ${quoteBytes(bytes.at)})`}` };
  }
  return { bytes, zone: text.includes("%") ? text.slice(text.indexOf("%") + 1) : "" };
}

/** An address as Go's `netip.ParseAddr` reads it: no leading zeros in IPv4, an optional zone in IPv6. */
export function parseIp(text: string): IpAddress | Failure {
  return parseIpBytes(toByteString(text));
}

/** An address and a prefix length, as Go's `netip.ParsePrefix` reads them. */
export function parseIpPrefix(text: string): IpPrefix | Failure {
  const fail = (cause: string) => ({ error: `netip.ParsePrefix(${quote(text)}): ${cause}` });
  const slash = text.lastIndexOf("/");
  if (slash < 0) return fail("no '/'");
  const address = parseIp(text.slice(0, slash));
  if (isFailure(address)) return fail(address.error);
  if (address.zone) return fail("IPv6 zones cannot be present in a prefix");
  const digits = text.slice(slash + 1);
  if (!/^(?:0|[1-9]\d{0,18})$/.test(digits) || BigInt(digits) >= 1n << 63n) {
    return fail(`bad bits after slash: ${quote(digits)}`);
  }
  const length = Number(digits);
  return length > address.bytes.length * 8 ? fail("prefix length out of range") : { address, length };
}

/** The canonical text of an address that has no zone and is not IPv4-mapped (RFC 5952). */
export function formatIp({ bytes }: IpAddress): string {
  if (bytes.length === 4) return bytes.join(".");
  const groups = Array.from({ length: 8 }, (_, index) => (bytes[2 * index] ?? 0) * 256 + (bytes[2 * index + 1] ?? 0));
  const text = groups.map((group) => group.toString(16)).join(":");
  const zeroRuns = [...text.matchAll(/\b0(?::0)+\b/g)];
  const longest = zeroRuns.sort((a, b) => b[0].length - a[0].length)[0];
  if (!longest) return text;
  return `${text.slice(0, longest.index) || ":"}${text.slice(longest.index + longest[0].length) || ":"}`;
}

/** The address with every bit beyond the first `length` cleared. */
export function maskIp({ bytes }: IpAddress, length: number): IpAddress {
  const kept = (index: number) => Math.min(8, Math.max(0, length - 8 * index));
  return { bytes: bytes.map((byte, index) => byte & (0xff00 >> kept(index))), zone: "" };
}

export function sameIp(a: IpAddress, b: IpAddress): boolean {
  return a.bytes.length === b.bytes.length && a.bytes.every((byte, index) => byte === b.bytes[index]);
}

export function prefixContains({ address, length }: IpPrefix, other: IpAddress): boolean {
  return sameIp(maskIp(address, length), maskIp(other, length));
}

/** Whether the address is of the form `::ffff:1.2.3.4`. */
export function isIpv4Mapped({ bytes }: IpAddress): boolean {
  return bytes.length === 16 && bytes.slice(0, 12).every((byte, index) => byte === (index < 10 ? 0 : 0xff));
}

/** Go's `net.ParseIP`, which takes no zone. */
export function isIp(text: string): boolean {
  return !text.includes("%") && !(parseAddressBytes(text) instanceof Flaw);
}

/** Kubernetes' OpenAPI formats `ipv4` and `cidr` still take the leading zeros that Go once did. */
export function isLenientIp(text: string): boolean {
  return isIp(text.replace(/(?<=^|[.:])0+(?=[0-9a-fA-F])/g, ""));
}

export function isLenientCidr(text: string): boolean {
  const [, address = "", length] = /^([^/]*)\/(\d+)$/.exec(text) ?? [];
  return isLenientIp(address) && Number(length) <= (address.includes(":") ? 128 : 32);
}
