import { type ByteString, quoteBytes } from "./byte-string.js";

/**
 * One way for an address to be wrong. The match of `upTo` ends where the fault is. Of several faults the server
 * names the leftmost, and of those at one place the first in its table.
 */
type Mistake = [upTo: RegExp, message: string, showsRest?: "at"];

const IPV4_MISTAKES: Mistake[] = [
  [/(?<!\d)(?=0\d)/, "IPv4 field has octet with leading zero"],
  [/(?<!\d)(?=\d{4}|[3-9]\d\d|2[6-9]\d|25[6-9])/, "IPv4 field has value >255"],
  [/(?=[^\d.])/, "unexpected character", "at"],
  [/(?<!\d)(?=\.)|(?=\.$)/, "IPv4 field must have at least one digit", "at"],
  [/^(?:\d+\.){3}\d+(?=\.)/, "IPv4 address too long"],
  [/^\d+(?:\.\d+){0,2}$/, "IPv4 address too short"],
];

const IPV6_MISTAKES: Mistake[] = [
  [/^[^:]*(?::[^:]+)*::(?:[\da-f]+:)+(?=:)/i, "multiple :: in address", "at"],
  [/^(?:::)?(?:[\da-f]+(?:::|:(?!:))){8}(?=.)/is, "trailing garbage after address", "at"],
  [/(?<![\da-f])(?=[\da-f]{5})/i, "each group must have 4 or less digits", "at"],
  [/^(?!::|[\da-f])|::(?=[^\da-f])|:(?=[^\da-f:])/i, "each colon-separated field must have at least one digit", "at"],
  [/[\da-f](?=[^\da-f:.])/i, "unexpected character, want colon", "at"],
  [/[\da-f](?=:$)/i, "colon must be followed by more characters", "at"],
];

/** The group at which the hexadecimal part gives way to a dotted IPv4 address. */
const EMBEDDED_IPV4 = /(?<=:)[\da-f]{1,4}\./i;

function leftmostFault(text: ByteString, mistakes: Mistake[], until = text.length): string | undefined {
  let fault: string | undefined;
  let limit = until + 1;
  for (const [upTo, message, showsRest] of mistakes) {
    const match = upTo.exec(text);
    const place = match ? match.index + match[0].length : limit;
    if (place >= limit) continue;
    limit = place;
    fault = showsRest ? withRest(message, text.slice(place)) : message;
  }
  return fault;
}

const withRest = (message: string, rest: ByteString) => `${message} (at ${quoteBytes(rest)})`;

function ipv6Fault(text: ByteString): string | undefined {
  const hexEnd = EMBEDDED_IPV4.exec(text)?.index ?? text.length;
  const ipv4 = text.slice(hexEnd);
  const groups = text.slice(0, hexEnd).split(":").filter(Boolean).length + (ipv4 ? 2 : 0);
  const hasGap = text.slice(0, hexEnd).includes("::");
  return (
    leftmostFault(text, IPV6_MISTAKES, hexEnd) ??
    (ipv4 ? embeddedFault(ipv4, groups, hasGap) : undefined) ??
    (hasGap && groups === 8 ? "the :: must expand to at least one field of zeros" : undefined) ??
    (!hasGap && groups < 8 ? "address string too short" : undefined)
  );
}

function embeddedFault(ipv4: ByteString, groups: number, hasGap: boolean): string | undefined {
  if (groups === 8 || (hasGap && groups < 8)) return leftmostFault(ipv4, IPV4_MISTAKES);
  const message = hasGap
    ? "too many hex fields to fit an embedded IPv4 at the end of the address"
    : "embedded IPv4 address must replace the final 2 fields of the address";
  return withRest(message, ipv4);
}

/** Why the server refuses an IP address, in its words. An IPv6 address may end in `%zone`. */
export function addressFault(text: ByteString): string | undefined {
  const [address = "", ...zone] = text.split("%");
  if (/^[^:]*\./.test(address)) return leftmostFault(text, IPV4_MISTAKES);
  if (!address.includes(":")) return zone.length > 0 ? "missing IPv6 address" : "unable to parse IP";
  return `${address}%` === text ? "zone must be a non-empty string" : ipv6Fault(address);
}
