import { costsOf, outcomeOf } from "./parsed-values.fixture.js";

test.each([
  ["string(ip('1:0:0:4:0:0:0:AB'))", "1:0:0:4::ab"],
  ["string(ip('1:0:0:4:5:0:0:8'))", "1::4:5:0:0:8"],
  ["string(ip('1:2:3:4:5:6:7::'))", "1:2:3:4:5:6:7:0"],
  ["ip('::1.2.3.4').family()", 6],
  ["ip('0::1') == ip('::1') && type(ip('::1')) == net.IP", true],
  ["ip.isCanonical('0::1')", false],
  ["ip('::').isUnspecified() && ip('127.9.9.9').isLoopback() && ip('febf::').isLinkLocalUnicast()", true],
  ["ip('ff12::1').isLinkLocalMulticast() && !ip('224.0.1.1').isLinkLocalMulticast()", true],
  ["ip('10.0.0.1').isGlobalUnicast() && !ip('255.255.255.255').isGlobalUnicast()", true],
  ["isIP('01.2.3.4')", false],
  ["ip('fe80::1%a')", 'IP address "fe80::1%a" with zone value is not allowed'],
  ["ip('::ffff:102:304')", 'IPv4-mapped IPv6 address "::ffff:102:304" is not allowed'],
  [
    "ip('1::2::3')",
    'IP Address "1::2::3" parse error during conversion from string: ParseAddr("1::2::3"): multiple :: in address (at ":3")',
  ],
])("%s", (source, outcome) => {
  expect(outcomeOf(source)).toBe(outcome);
});

test("isCanonical is priced as two passes", () => {
  expect(costsOf("ip.isCanonical('192.168.100.200')")).toEqual({ actual: 3, estimate: 3 });
});
