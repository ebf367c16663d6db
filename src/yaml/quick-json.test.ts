import { quickJson } from "./quick-json.js";

test.each([
  '{"a": [1, 1.5, 1e3, null, true], "<<": {"b"\t: "\\/"}}',
  '{"applied": "{\\"a\\":1}", "ends in \\\\": 9007199254740991}',
  '{"__proto__": {"a": 1}}',
])("reads %s", (text) => {
  expect(quickJson(text)).toEqual(JSON.parse(text));
});

test.each([
  ["a repeated key", '{"a": {"b": 1, "\\u0062": 2}}'],
  ["a repeated key that ends in a backslash", '{"a\\\\": 1, "a\\\\": 2}'],
  ["an integer beyond 2^53", '{"a": [9007199254740993]}'],
  ["a number that overflows", '{"a": 1e999}'],
  ["minus zero", '{"a": -0}'],
  ["a colon below its key", '{"a": 1, "a"\n: 2}'],
  ["YAML", '{"a": no}'],
  ["deep nesting", `{"a": ${"[".repeat(100_000)}${"]".repeat(100_000)}}`],
])("leaves %s to the other readers", (_, text) => {
  expect(quickJson(text)).toBeUndefined();
});
