import { parseIp } from "./ip.js";

const zeros = (count) => new Array(count).fill(0);

test.each([
  ["10.0.200.255", [10, 0, 200, 255], ""],
  ["::", zeros(16), ""],
  ["fE80::2%eth0", [0xfe, 0x80, ...zeros(13), 2], "eth0"],
  ["1:0:0:0:0:0:7::", [0, 1, ...zeros(11), 7, 0, 0], ""],
  ["::ab:9.8.7.6", [...zeros(11), 0xab, 9, 8, 7, 6], ""],
])("%s is an address", (text, bytes, zone) => {
  expect(parseIp(text)).toEqual({ bytes, zone });
});

test.each([
  ["host", "unable to parse IP"],
  ["%eth0", "missing IPv6 address"],
  ["::1%", "zone must be a non-empty string"],
  ["10.01.0.999", "IPv4 field has octet with leading zero"],
  ["10.256.01.1", "IPv4 field has value >255"],
  ["10.0.0.1%a", 'unexpected character (at "%a")'],
  ["10..0.x", 'IPv4 field must have at least one digit (at ".0.x")'],
  ["10.0.0.1.", 'IPv4 field must have at least one digit (at ".")'],
  ["10.0.0.1.x", "IPv4 address too long"],
  ["10.0.0", "IPv4 address too short"],
  ["a:bcdef::", 'each group must have 4 or less digits (at "bcdef::")'],
  ["a:::b", 'each colon-separated field must have at least one digit (at ":b")'],
  ["a:bz", 'unexpected character, want colon (at "z")'],
  ["a::b:", 'colon must be followed by more characters (at ":")'],
  ["a::b::c", 'multiple :: in address (at ":c")'],
  ["a:b", "address string too short"],
  ["1:1:1:1:1:1:1:1:z", 'trailing garbage after address (at "z")'],
  ["1:1:1:1::1:1:1:1", "the :: must expand to at least one field of zeros"],
  ["1:9.9.9.9", 'embedded IPv4 address must replace the final 2 fields of the address (at "9.9.9.9")'],
  ["1::1:1:1:1:1:1:9.9", 'too many hex fields to fit an embedded IPv4 at the end of the address (at "9.9")'],
  ["::9.9.9", "IPv4 address too short"],
])("%s is refused for its leftmost fault", (text, fault) => {
  expect(parseIp(text)).toEqual({ error: `ParseAddr("${text}"): ${fault}` });
});
