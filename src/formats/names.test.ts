import {
  dns1035LabelErrors,
  dns1123LabelErrors,
  dns1123SubdomainErrors,
  labelValueErrors,
  pathSegmentNameErrors,
  qualifiedNameErrors,
} from "./names.js";

const starting = (...starts) => starts.map((start) => expect.stringMatching(new RegExp(`^${start}`)));

test("labels", () => {
  expect(dns1123LabelErrors("1-a")).toEqual([]);
  expect(dns1035LabelErrors("1-a")).toEqual(starting("a DNS-1035 label"));
  expect(dns1123LabelErrors("a.b")).toEqual(["must not contain dots"]);
  expect(dns1123LabelErrors("é".repeat(32))).toEqual(starting("must be no more than 63", "a lowercase RFC 1123 label"));
});

test.each(["", "a..b", "a-.b", "a.-b", "A", "a\n"])("%j is not a subdomain", (name) => {
  expect(dns1123SubdomainErrors(name)).toEqual(starting("a lowercase RFC 1123 subdomain"));
});

test("a prefix may end in a dash, which also hides the character before it", () => {
  expect(dns1123SubdomainErrors("a_-", true)).toEqual([]);
  expect(dns1123SubdomainErrors("-", true)).toHaveLength(1);
});

test("qualified names and label values", () => {
  expect(qualifiedNameErrors("example.com/My_Name")).toEqual([]);
  expect(qualifiedNameErrors("a/b/c")).toEqual(starting("a qualified name must"));
  expect(qualifiedNameErrors("/")).toEqual(
    starting("prefix part must be non-empty", "name part must be non-empty", "name part must consist"),
  );
  expect(labelValueErrors("")).toEqual([]);
  expect(labelValueErrors("a_")).toEqual(starting("a valid label"));
});

test("path segments", () => {
  expect(pathSegmentNameErrors("..")).toEqual(["may not be '..'"]);
  expect(pathSegmentNameErrors("..", true)).toEqual([]);
  expect(pathSegmentNameErrors("%/")).toEqual(["may not contain '/'", "may not contain '%'"]);
});
