import { formatUrl, parseRequestUri, parseUrlReference } from "./url.js";

const NONE = { strictUrlHosts: false, urlBracketOpensHost: false, strictUrlColons: false };
const STRICT_HOSTS = { ...NONE, strictUrlHosts: true };
const faultOf = (text, options) => parseRequestUri(text, options).error?.replace(/^parse ".*?": /, "");

test.each([
  ["HTTP://me:p%40ss@[::1%25en0]:80/a b?q=%zz#c d", "http://me:p%40ss@[::1%25en0]:80/a%20b?q=%zz#c%20d"],
  ["urn:a%zz", "urn:a%zz"],
  ["//host/a%2fb", "//host/a%2fb"],
  ["///a", "///a"],
])("%s is written back as %s", (text, written) => {
  expect(formatUrl(parseUrlReference(text, STRICT_HOSTS))).toBe(written);
});

test.each([
  ["", "empty url"],
  ["/a\tb", "net/url: invalid control character in URL"],
  ["://a", "missing protocol scheme"],
  ["a/b", "invalid URI for request"],
  ["x://[::1", "missing ']' in host"],
  ["x://u ser@a b:p/%", 'invalid port ":p" after host'],
  ["x://u ser@a b/%", 'invalid character " " in host name'],
  ["x://u ser@a/%", "net/url: invalid userinfo"],
  ["x://%41", 'invalid URL escape "%41"'],
  ["x://a/%4", 'invalid URL escape "%4"'],
])("%j is refused for its first fault", (text, fault) => {
  expect(faultOf(text, NONE)).toBe(fault);
});

test.each([
  ["x://[1.2.3.4]", NONE, "strictUrlHosts", "invalid IP-literal"],
  ["x://[a]", NONE, "strictUrlHosts", 'invalid host: ParseAddr("a"): unable to parse IP'],
  ["x://a[::1]", STRICT_HOSTS, "urlBracketOpensHost", "invalid IP-literal"],
  ["https://a:1:2", STRICT_HOSTS, "strictUrlColons", 'invalid port ":1:2" after host'],
  ["postgres://a:1,b:2", STRICT_HOSTS, "strictUrlColons", undefined],
])("%s on newer servers", (text, before, change, fault) => {
  expect(faultOf(text, before)).toBeUndefined();
  expect(faultOf(text, { ...before, [change]: true })).toBe(fault);
});
