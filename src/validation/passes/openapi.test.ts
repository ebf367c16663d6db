import { createValidator } from "../../index.js";
import { crdWith, createSpec, errorLines, object, updateSpec, widget } from "../widget.fixture.js";

const keyedList = (properties) => ({
  type: "array",
  "x-kubernetes-list-type": "map",
  "x-kubernetes-list-map-keys": ["key"],
  items: object({ key: { type: "string" }, ...properties }, { required: ["key"] }),
});

test.each([
  [{ type: "integer" }, 1.5, 'Invalid value: "number": spec in body must be of type integer: "number"'],
  [{ type: "string", format: "date" }, 1, 'Invalid value: "int64": spec in body must be of type date: "int64"'],
  [{ type: "string", maxLength: 2, pattern: "^$" }, "abc", "Too long: may not be more than 2 bytes"],
  [{ type: "string", minLength: 2 }, "😀", 'Invalid value: "😀": spec in body should be at least 2 chars long'],
  [{ type: "number", maximum: 2.5 }, 3, "Invalid value: 3: spec in body should be less than or equal to 2"],
  [{ type: "number", multipleOf: 0.5 }, 1, "Invalid value: 0: factor MultipleOf declared for spec must be positive: 0"],
  [{ type: "integer", enum: [1, 2] }, 3, 'Unsupported value: 3: supported values: "1", "2"'],
  [
    { type: "integer", maximum: 2 ** 53 },
    2n ** 53n + 1n,
    "Invalid value: 9007199254740993: spec in body should be less than or equal to 9007199254740992",
  ],
])("%j refuses its sample", (schema, value, message) => {
  expect(errorLines(createSpec(schema, value))).toEqual([`spec: ${message}`]);
});

test("the server's leniencies are ours", () => {
  expect(createSpec({ type: "number", enum: [1] }, 1.5).ok).toBe(true);
  expect(createSpec({ type: "string", format: "date" }, []).ok).toBe(true);
  expect(createSpec({ type: "integer", format: "int32" }, 2 ** 40).ok).toBe(true);
});

test("a junctor's error has no field, but a path, and the closest alternative's errors follow", () => {
  const schema = object(
    { a: { type: "integer" } },
    { anyOf: [{ required: ["b"] }, { properties: { a: { minimum: 5 } } }] },
  );
  const result = createSpec(schema, { a: 1 });
  expect(result.errors[0].path).toEqual(["spec"]);
  expect(result.message).toBe(
    'Widget.test.example.com "w" is invalid: [<nil>: Invalid value: "": "spec" must validate at least one schema (anyOf), ' +
      "spec.a: Invalid value: 1: spec.a in body should be greater than or equal to 5]",
  );
});

test("a repeated key is shown in each version's notation, once", () => {
  const answer = (kubeVersion) => errorLines(createSpec(keyedList({}), Array(3).fill({ key: "<" }), { kubeVersion }));
  expect(answer("1.33")).toEqual(['spec[1]: Duplicate value: map[string]interface {}{"key":"<"}']);
  expect(answer("1.34")).toEqual(['spec[1]: Duplicate value: {"key":"\\u003c"}']);
});

describe("ratcheting", () => {
  const small = { type: "integer", maximum: 1 };

  test("follows a keyed list's items by key", () => {
    const [bad, good] = [{ key: "a", n: 9 }, { key: "b" }];
    expect(updateSpec(keyedList({ n: small }), [bad], [good, bad]).ok).toBe(true);
    expect(updateSpec(keyedList({ n: small }), [bad], [{ ...bad, key: "c" }]).ok).toBe(false);
  });

  test("takes any other list as a whole", () => {
    const list = { type: "array", items: small };
    expect(updateSpec(list, [9], [9]).ok).toBe(true);
    expect(updateSpec(list, [9], [9, 1]).ok).toBe(false);
  });

  test("counts an object with an undeclared member as changed", () => {
    const open = object({}, { required: ["a"], "x-kubernetes-preserve-unknown-fields": true });
    expect(updateSpec(open, {}, {}).ok).toBe(true);
    expect(updateSpec(open, { b: 1 }, { b: 1 }).ok).toBe(false);
  });

  test("excuses all duplicates once the old object has one", () => {
    const set = { type: "array", items: small, "x-kubernetes-list-type": "set" };
    expect(updateSpec(object({ a: set, b: set }), { a: [1, 1] }, { b: [0, 0] }).ok).toBe(true);
    expect(updateSpec(object({ a: set, b: set }), { a: [1] }, { b: [0, 0] }).ok).toBe(false);
  });

  test("covers the status subresource from 1.33", () => {
    const crd = crdWith(
      { status: { type: "object", additionalProperties: small } },
      { version: { subresources: { status: {} } } },
    );
    const answer = (kubeVersion) =>
      createValidator(crd, { kubeVersion }).updateStatus(
        widget({ status: { a: 9 } }),
        widget({ status: { a: 9, b: 1 } }),
      );
    expect(errorLines(answer("1.32"))).toEqual([
      "status.a: Invalid value: 9: .a in body should be less than or equal to 1",
    ]);
    expect(answer("1.33").ok).toBe(true);
  });
});
