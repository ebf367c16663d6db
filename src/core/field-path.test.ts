import { parseFieldPath } from "./field-path.js";

test("reads names, quoted names and indexes", () => {
  expect(parseFieldPath(String.raw`.spec['a.b']['it\'s\n'][2].x`)).toEqual({ path: ["spec", "a.b", "it's\n", 2, "x"] });
});

test.each([
  ["spec.size", "indexes", [], "expected [ or . but got: spec"],
  [".spec.", "indexes", ["spec"], "unexpected end of JSON path"],
  [".spec['a']", "none", ["spec"], "array notation is not allowed"],
  [".spec[0]", "names", ["spec"], "expected ['name']"],
  [String.raw`['\q']`, "names", [], "expected ['name']"],
])("%s stops at its fault", (text, brackets, path, error) => {
  expect(parseFieldPath(text, brackets)).toEqual({ path, error });
});
