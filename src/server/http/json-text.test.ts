import { parseJsonBody } from "./json-text.js";

test("a repeated key is named by its path, however it is spelt", () => {
  const { value, faults } = parseJsonBody('{"a":[{"b":1},{"b":1,"c":"\\"b\\":,[","\\u0062" :2}],"b":3}');
  expect(faults).toEqual(['duplicate field "a[1].b"']);
  expect(value).toEqual({ a: [{ b: 1 }, { b: 2, c: '"b":,[' }], b: 3 });
});

test("long integers keep their digits", () => {
  const { value } = parseJsonBody('{"a":[1,9007199254740993],"b":0.12345678901234567,"c":"9007199254740993"}');
  expect(value).toEqual({ a: [1, 9007199254740993n], b: 0.12345678901234566, c: "9007199254740993" });
});
