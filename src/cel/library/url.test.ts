import { costsOf, outcomeOf } from "./parsed-values.fixture.js";

test.each([
  ["url('HTTPS://u:p@[::1]:80/a').getScheme()", "https"],
  ["url('https://u:p@[::1]:80/a').getHost()", "[::1]:80"],
  ["url('https://[fe80::1%25en0]:80').getHostname()", "fe80::1%en0"],
  ["url('https://h:80').getPort()", "80"],
  ["url('//h/a').getHost()", "h"],
  ["url('/%2f!#x').getEscapedPath()", "/%2f!"],
  ["url('/%2f! é').getEscapedPath()", "//%21%20%C3%A9"],
  ["url('/?a=1&b&a=x+%79&c=;&d=%z').getQuery() == {'a': ['1', 'x y'], 'b': ['']}", true],
  ["url('HTTP://%61@h/a b') == url('http://a@h/a%20b')", true],
  ["url('/a#x') == url('/a')", false],
  ["isURL('example.com/a')", false],
  ["isURL('http://h#x')", false],
  [
    "url('http://h:x')",
    'URL parse error during conversion from string: parse "http://h:x": invalid port ":x" after host',
  ],
])("%s", (source, outcome) => {
  expect(outcomeOf(source)).toBe(outcome);
});

test("newer servers take only an IPv6 address between brackets", () => {
  expect(outcomeOf("url('http://[1.2.3.4]')")).toMatch(/invalid IP-literal$/);
  expect(outcomeOf("url('http://[1.2.3.4]').getHostname()", { strictUrlHosts: false })).toBe("1.2.3.4");
  expect(outcomeOf("url('http://[%]')", { strictUrlHosts: false })).toMatch(/invalid URL escape "%]"$/);
});

test("url is priced by length, isURL is not", () => {
  expect(costsOf("url('https://example.com/a/b/c')")).toEqual({ actual: 3, estimate: 3 });
  expect(costsOf("isURL('https://example.com/a/b/c')")).toEqual({ actual: 1, estimate: 1 });
});
