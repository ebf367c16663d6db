import {
  formatIp,
  type IpPrefix,
  isFailure,
  isIpv4Mapped,
  maskIp,
  parseIpPrefix,
  prefixContains,
  quote,
  sameIp,
} from "../../formats/index.js";
import { scanCost, scanEstimate, sum } from "../cost.js";
import { type FunctionDeclaration, func, type Library, method } from "../declarations.js";
import type { Features } from "../features.js";
import { BOOL, INT, opaqueType, STRING, type Type } from "../types.js";
import { CelError, NO_SUCH_OVERLOAD, OpaqueValue, type Outcome, type Value } from "../values.js";
import { SCANNING } from "./common.js";
import { IP_TYPE, IpValue, toIp } from "./ip.js";

const CIDR_TYPE = opaqueType("net.CIDR");
const CONVERSION_FAILED = "network address parse error during conversion from string";

class CidrValue extends OpaqueValue {
  readonly type = CIDR_TYPE;

  constructor(readonly prefix: IpPrefix) {
    super();
  }

  override describeInGo(): string {
    return `(netip.Prefix)${formatCidr(this)}`;
  }

  equals(other: Value): boolean | CelError {
    if (!(other instanceof CidrValue)) return NO_SUCH_OVERLOAD;
    return this.prefix.length === other.prefix.length && sameIp(this.prefix.address, other.prefix.address);
  }

  override costSize(): number {
    return Math.ceil(this.prefix.length / 8);
  }
}

function toCidr(text: string): CidrValue | CelError {
  const prefix = parseIpPrefix(text);
  // The server says it twice.
  if (isFailure(prefix)) return new CelError(`${CONVERSION_FAILED}: ${CONVERSION_FAILED}: ${prefix.error}`);
  if (!isIpv4Mapped(prefix.address)) return new CidrValue(prefix);
  return new CelError(`${CONVERSION_FAILED}: IPv4-mapped IPv6 address ${quote(text)} is not allowed`);
}

/** The server loses the reason why a string is not an address. */
function containsIp({ prefix }: CidrValue, ip: IpValue | CelError): Outcome {
  return ip instanceof CelError ? NO_SUCH_OVERLOAD : prefixContains(prefix, ip.address);
}

/** Without `anySubnet`, it holds only for a range whose address is the very first of the receiver's. */
function containsCidr({ prefix }: CidrValue, other: CidrValue | CelError, anySubnet: boolean): Outcome {
  if (other instanceof CelError) return other;
  const { address, length } = other.prefix;
  if (length < prefix.length) return false;
  return anySubnet ? prefixContains(prefix, address) : sameIp(maskIp(prefix.address, prefix.length), address);
}

interface Containment<T> {
  readonly type: Type;
  parse(text: string): T | CelError;
  contains(cidr: CidrValue, other: T | CelError): Outcome;
  /** The price without the parsing of a string argument: at run time, and for the longest prefix. */
  cost(cidr: Outcome): number;
  readonly worstCost: bigint;
}

function containment<T>(name: string, { type, parse, contains, cost, worstCost }: Containment<T>): FunctionDeclaration {
  const ofString = method([CIDR_TYPE, STRING], BOOL, (cidr: CidrValue, text: string) => contains(cidr, parse(text)), {
    cost: ([cidr, text]) => cost(cidr) + scanCost(text),
    estimate: ([, text]) => ({ cost: sum(worstCost, scanEstimate(text)) }),
  });
  return {
    name,
    overloads: [ofString, method([CIDR_TYPE, type], BOOL, contains)],
    cost: ([cidr]) => cost(cidr),
    estimate: () => ({ cost: worstCost }),
  };
}

function masked({ prefix: { address, length } }: CidrValue): CidrValue {
  return new CidrValue({ address: maskIp(address, length), length });
}

function formatCidr({ prefix }: CidrValue): string {
  return `${formatIp(prefix.address)}/${prefix.length}`;
}

export function cidrLibrary({ cidrContainsAnySubnet }: Features): Library {
  return {
    types: [CIDR_TYPE],
    functions: [
      { name: "cidr", overloads: [func([STRING], CIDR_TYPE, toCidr)], ...SCANNING },
      {
        name: "isCIDR",
        overloads: [func([STRING], BOOL, (text: string) => toCidr(text) instanceof CidrValue)],
        ...SCANNING,
      },
      containment("containsIP", {
        type: IP_TYPE,
        parse: toIp,
        contains: containsIp,
        cost: (cidr) => scanCost(cidr, 2),
        worstCost: 4n,
      }),
      containment("containsCIDR", {
        type: CIDR_TYPE,
        parse: toCidr,
        contains: (cidr, other) => containsCidr(cidr, other, cidrContainsAnySubnet),
        cost: (cidr) => scanCost(cidr, 2) + scanCost(cidr) + 1,
        worstCost: 7n,
      }),
      { name: "ip", overloads: [method([CIDR_TYPE], IP_TYPE, ({ prefix }: CidrValue) => new IpValue(prefix.address))] },
      { name: "prefixLength", overloads: [method([CIDR_TYPE], INT, ({ prefix }: CidrValue) => prefix.length)] },
      { name: "masked", overloads: [method([CIDR_TYPE], CIDR_TYPE, masked)] },
      { name: "string", overloads: [func([CIDR_TYPE], STRING, formatCidr)] },
    ],
  };
}
