import { formatIp, type IpAddress, isFailure, isIpv4Mapped, parseIp, quote, sameIp } from "../../formats/index.js";
import { scanCost, scanEstimate } from "../cost.js";
import { type FunctionDeclaration, func, type Library, method } from "../declarations.js";
import { BOOL, INT, opaqueType, STRING } from "../types.js";
import { CelError, NO_SUCH_OVERLOAD, OpaqueValue, type Value } from "../values.js";
import { SCANNING } from "./common.js";

export const IP_TYPE = opaqueType("net.IP");

export class IpValue extends OpaqueValue {
  readonly type = IP_TYPE;

  constructor(readonly address: IpAddress) {
    super();
  }

  override describeInGo(): string {
    return `(netip.Addr)${formatIp(this.address)}`;
  }

  equals(other: Value): boolean | CelError {
    return other instanceof IpValue ? sameIp(this.address, other.address) : NO_SUCH_OVERLOAD;
  }

  override costSize(): number {
    return this.address.bytes.length;
  }
}

export function toIp(text: string): IpValue | CelError {
  const address = parseIp(text);
  if (isFailure(address)) {
    return new CelError(`IP Address ${quote(text)} parse error during conversion from string: ${address.error}`);
  }
  if (address.zone) return new CelError(`IP address ${quote(text)} with zone value is not allowed`);
  if (isIpv4Mapped(address)) return new CelError(`IPv4-mapped IPv6 address ${quote(text)} is not allowed`);
  return new IpValue(address);
}

function isCanonical(text: string): boolean | CelError {
  const ip = toIp(text);
  return ip instanceof CelError ? ip : formatIp(ip.address) === text;
}

type Bytes = IpAddress["bytes"];
type AddressTest = (bytes: Bytes) => boolean;

function byFamily(v4: AddressTest, v6: AddressTest): AddressTest {
  return (bytes) => (bytes.length === 4 ? v4(bytes) : v6(bytes));
}

const isUnspecified: AddressTest = (bytes) => bytes.every((byte) => byte === 0);
const isLoopback = byFamily(
  ([first]) => first === 127,
  (bytes) => bytes[15] === 1 && isUnspecified(bytes.slice(0, 15)),
);
const isLinkLocalUnicast = byFamily(
  ([first, second]) => first === 169 && second === 254,
  ([first, second = 0]) => first === 0xfe && (second & 0xc0) === 0x80,
);
const isLinkLocalMulticast = byFamily(
  ([first, second, third]) => first === 224 && second === 0 && third === 0,
  ([first, second = 0]) => first === 0xff && (second & 0x0f) === 2,
);
const isMulticastOrBroadcast = byFamily(
  (bytes) => ((bytes[0] ?? 0) & 0xf0) === 0xe0 || bytes.every((byte) => byte === 255),
  ([first]) => first === 0xff,
);
const isGlobalUnicast: AddressTest = (bytes) =>
  ![isUnspecified, isLoopback, isLinkLocalUnicast, isMulticastOrBroadcast].some((test) => test(bytes));

const ADDRESS_TESTS = { isUnspecified, isLoopback, isLinkLocalUnicast, isLinkLocalMulticast, isGlobalUnicast };

export const ipLibrary: Library = {
  types: [IP_TYPE],
  functions: [
    { name: "ip", overloads: [func([STRING], IP_TYPE, toIp, SCANNING)] },
    { name: "isIP", overloads: [func([STRING], BOOL, (text: string) => toIp(text) instanceof IpValue)], ...SCANNING },
    {
      name: "ip.isCanonical",
      overloads: [func([STRING], BOOL, isCanonical)],
      cost: ([text]) => scanCost(text, 2),
      estimate: ([text]) => ({ cost: scanEstimate(text, 2) }),
    },
    { name: "family", overloads: [method([IP_TYPE], INT, (ip: IpValue) => (ip.address.bytes.length === 4 ? 4 : 6))] },
    { name: "string", overloads: [func([IP_TYPE], STRING, (ip: IpValue) => formatIp(ip.address))] },
    ...Object.entries(ADDRESS_TESTS).map(
      ([name, test]): FunctionDeclaration => ({
        name,
        overloads: [method([IP_TYPE], BOOL, (ip: IpValue) => test(ip.address.bytes))],
      }),
    ),
  ],
};
