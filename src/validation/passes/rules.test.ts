import { createSpec, errorLines, object, updateSpec, withRules } from "../widget.fixture.js";

const integer = { type: "integer" };

test("a failure takes its text, reason and field from the rule", () => {
  const schema = withRules(
    object({ limits: { type: "object", additionalProperties: integer } }),
    { rule: " false " },
    { rule: "false", message: "plain", reason: "FieldValueRequired", fieldPath: ".limits['a.b']" },
    { rule: "false", messageExpression: "'has ' + string(size(self.limits))", reason: "FieldValueForbidden" },
    { rule: "false", messageExpression: "string(self.limits.none)", message: "fallback" },
    { rule: "self.limits.none > 0" },
  );
  const result = createSpec(schema, { limits: {} });
  expect(errorLines(result)).toEqual([
    'spec: Invalid value: "object": failed rule: false',
    "spec.limits[a.b]: Required value: plain",
    "spec: Forbidden: has 0",
    'spec: Invalid value: "object": fallback',
    'spec: Invalid value: "object": no such key: none evaluating rule: self.limits.none > 0',
  ]);
  expect(result.errors[1].path).toEqual(["spec", "limits", "a.b"]);
});

test("a wrong type keeps rules from running, a bound does not", () => {
  const schema = withRules({ ...integer, maximum: 1 }, { rule: "false" });
  expect(errorLines(createSpec(schema, "1"))[1]).toMatch(
    /^<nil>: Invalid value: null: some validation rules were not checked/,
  );
  expect(errorLines(createSpec(schema, 2))[1]).toMatch(/failed rule: false$/);
});

test("a transition rule needs an old value, unless that is optional", () => {
  const growing = withRules(integer, { rule: "self > oldSelf" });
  expect(createSpec(growing, 1).ok).toBe(true);
  expect(updateSpec(growing, 1, 1).ok).toBe(false);
  const startsAtZero = withRules(integer, { rule: "oldSelf.hasValue() || self == 0", optionalOldSelf: true });
  expect(createSpec(startsAtZero, 1).ok).toBe(false);
  expect(updateSpec(startsAtZero, 0, 1).ok).toBe(true);
});

test("a rule that fails on an unchanged value only warns", () => {
  const schema = { type: "array", items: withRules(integer, { rule: "self > 0", message: "positive" }) };
  expect(updateSpec(schema, [0], [0])).toMatchObject({
    ok: true,
    warnings: ['spec[0]: Invalid value: "integer": positive'],
  });
  expect(updateSpec(schema, [0], [0, 1]).ok).toBe(false);
});

test("a union leaves its mark on a set, for the rules that follow too", () => {
  const rule = (message) => ({ rule: "size(self + [1]) == 1", message });
  const schema = withRules(
    { type: "array", items: integer, "x-kubernetes-list-type": "set" },
    rule("first"),
    rule("second"),
  );
  expect(errorLines(createSpec(schema, []))).toEqual(['spec: Invalid value: "array": second']);
});

test("rules do not run where CEL has no type: below an untyped node, or in most of a resource's metadata", () => {
  const failing = withRules({ type: "string" }, { rule: "false" });
  expect(createSpec({ "x-kubernetes-preserve-unknown-fields": true, properties: { a: failing } }, { a: "" }).ok).toBe(
    true,
  );
  const embedded = object(
    { metadata: object({ name: failing, namespace: failing }) },
    { "x-kubernetes-embedded-resource": true },
  );
  const result = createSpec(embedded, { apiVersion: "v1", kind: "Pod", metadata: { name: "a", namespace: "b" } });
  expect(result.errors.map(({ field }) => field)).toEqual(["spec.metadata.name"]);
});

test("preserved data differs from a stray null, which itself cannot be compared", () => {
  const items = { type: "array", items: { "x-kubernetes-preserve-unknown-fields": true } };
  const schema = withRules(object({ items }), { rule: "self == oldSelf" }, { rule: "oldSelf == self" });
  expect(errorLines(updateSpec(schema, { items: [null] }, { items: [1] }))).toEqual([
    'spec: Invalid value: "object": failed rule: self == oldSelf',
    'spec: Invalid value: "object": invalid data, got null for schema with nullable=false evaluating rule: oldSelf == self',
  ]);
});

describe("cost limits", () => {
  const costly = withRules({ type: "string" }, { rule: "!self.contains(self + 'x')", message: "costly" });

  test("one rule over its limit ends the checks", () => {
    expect(errorLines(createSpec({ type: "array", items: costly }, Array(2).fill("a".repeat(10_100))))).toEqual([
      "spec[0]: Invalid value: \"string\": 'operation cancelled: actual cost limit exceeded': " +
        "no further validation rules will be run due to call cost exceeds limit for rule: costly",
    ]);
  });

  test("so does the object's budget", () => {
    expect(errorLines(createSpec({ type: "array", items: costly }, Array(20).fill("a".repeat(9000))))).toEqual([
      'spec[12]: Invalid value: "string": validation failed due to running out of cost budget, no further validation rules will be run',
    ]);
  });
});
