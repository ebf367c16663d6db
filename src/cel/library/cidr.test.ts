import { costsOf, outcomeOf } from "./parsed-values.fixture.js";

test.each([
  ["string(cidr('10.255.3.4/9').masked())", "10.128.0.0/9"],
  ["string(cidr('10.255.3.4/9').ip())", "10.255.3.4"],
  ["cidr('::/37').prefixLength()", 37],
  ["cidr('10.0.0.1/8') == cidr('10.0.0.0/8')", false],
  ["cidr('10.0.0.1/8').containsIP('10.9.9.9')", true],
  ["cidr('::/0').containsIP(ip('10.9.9.9'))", false],
  ["cidr('10.0.0.0/8').containsIP('ten')", "no such overload"],
  ["cidr('10.0.0.0/8').containsCIDR(cidr('10.0.0.0/7'))", false],
  ["isCIDR('10.0.0.0/08') || isCIDR('10.0.0.0/33') || isCIDR('::ffff:1.2.3.4/128')", false],
])("%s", (source, outcome) => {
  expect(outcomeOf(source)).toBe(outcome);
});

test("an error has the server's doubled prefix", () => {
  const prefix = "network address parse error during conversion from string: ";
  expect(outcomeOf("cidr('::1')")).toBe(`${prefix}${prefix}netip.ParsePrefix("::1"): no '/'`);
});

test("older servers see only the subnets that start where the range does", () => {
  const contains = (subnet, cidrContainsAnySubnet) =>
    outcomeOf(`cidr('10.0.0.0/8').containsCIDR('${subnet}')`, { cidrContainsAnySubnet });
  expect(contains("10.1.0.0/16", true)).toBe(true);
  expect(contains("10.1.0.0/16", false)).toBe(false);
  expect(contains("10.0.0.0/16", false)).toBe(true);
});

test("containment is priced by the prefix, and estimated for the longest", () => {
  expect(costsOf("cidr('10.0.0.0/8').containsCIDR('10.1.0.0/16')")).toEqual({ actual: 6, estimate: 10 });
});
