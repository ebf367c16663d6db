import { formatPath, getOwn, jsonEqual, setOwn, stringifyJson } from "./json.js";

test("prototype names are plain keys", () => {
  const record = {};
  expect(getOwn(record, "constructor")).toBeUndefined();
  setOwn(record, "__proto__", { polluted: true });
  expect(Object.keys(record)).toEqual(["__proto__"]);
  expect(record.polluted).toBeUndefined();
});

test("equality ignores the order of keys, not of items", () => {
  expect(jsonEqual({ a: 1, b: [1, 2] }, { b: [1, 2], a: 1 })).toBe(true);
  expect(jsonEqual([1, 2], [2, 1])).toBe(false);
  expect(jsonEqual({ a: null }, { b: null })).toBe(false);
});

test("a bigint is written with all its digits", () => {
  expect(stringifyJson({ n: [9007199254740993n, "1"] })).toBe('{"n":[9007199254740993,"1"]}');
});

test("paths read as the server writes them", () => {
  expect(formatPath(["spec", "items", 0, "name"])).toBe("spec.items[0].name");
});
