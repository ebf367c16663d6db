import { KUBE_VERSIONS, serverVersion } from "../versions.js";
import { answerOn, CASES } from "./cases.fixture.js";
import { hasCelType, minSerializedSize } from "./index.js";
import { compileAt, OLD_SELF, SELF } from "./site.fixture.js";

function expression(rule, site = {}) {
  const compiled = compileAt(rule, site);
  if (!compiled.ok) throw new Error(compiled.message);
  return compiled.expression;
}

describe.each(Object.entries(CASES))("%s", (_, cases) => {
  test.each(cases)("%s", (rule, ...answers) => {
    for (const name of KUBE_VERSIONS) {
      const compiled = expression(rule, { version: serverVersion(name) });
      const { value, error, cost } = compiled.evaluate(SELF, OLD_SELF);
      expect([name, error ?? value, cost, Number(compiled.estimateCost())]).toEqual([name, ...answerOn(name, answers)]);
    }
  });
});

test.each([
  ["self.missing", "1:5: undefined field 'missing'"],
  ["self.count == 1.0", "1:12: found no matching overload for '_==_' applied to '(int, double)'"],
  ["self.title.startsWith(1)", "1:22: found no matching overload for 'startsWith' applied to 'string.(int)'"],
  ["self.title.x", "1:11: type 'string' does not support field selection"],
  ["self.title && true", "1:5: expected type 'bool' but found 'string'"],
  ["[1, 'a']", "1:5: expected type 'int' but found 'string'"],
  ["duration('1d')", "1:10: invalid duration argument"],
  ["self.title.matches('(')", "1:20: invalid matches argument"],
  ["'%s %s'.format([1])", "1:15: index 1 out of range"],
])("%s does not compile", (rule, issue) => {
  expect(compileAt(rule)).toMatchObject({
    stage: "compilation",
    message: expect.stringContaining(`<input>:${issue}\n`),
  });
});

test("a constant that fails stops the program from being built", () => {
  const message = "type conversion error from 'string' to 'int'";
  expect(compileAt("int('x') > 0")).toEqual({ ok: false, stage: "instantiation", message, resultType: "bool" });
});

test.each([
  ["self.labels.all(k, v, true)", "1.32", "1.33"],
  ["isSemver(self.title)", "1.33", "1.34"],
  ["self.numbers.sort() == []", "1.34", "1.35"],
  ["self.numbers.first().hasValue()", "1.33", "1.33"],
])("%s runs from %s, and installs from %s", (rule, runs, installs) => {
  const first = (isNew) => KUBE_VERSIONS.find((name) => compileAt(rule, { version: serverVersion(name), isNew }).ok);
  expect([first(false), first(true)]).toEqual([runs, installs]);
});

test("an optional oldSelf is none on create", () => {
  const rule = expression("oldSelf.?count.orValue(0) == 6", { optionalOldSelf: true });
  expect([rule.evaluate(SELF, undefined).value, rule.evaluate(SELF, OLD_SELF).value]).toEqual([false, true]);
});

test("stored data that does not fit fails only where it is read", () => {
  const old = { count: "seven", numbers: [1, null] };
  const errorOf = (rule) => expression(rule).evaluate(SELF, old).error;
  expect(errorOf("oldSelf.numbers[0] == 1")).toBeUndefined();
  expect(errorOf("oldSelf.numbers[1] == 1")).toBe("invalid data, got null for schema with nullable=false");
  expect(errorOf("oldSelf.count == 1")).toBe("invalid data, expected int, got string");
});

test("keys of JavaScript's own objects are plain data", () => {
  const rule = expression("!('toString' in self.labels) && self.labels['__proto__'] == 'x'");
  expect(rule.evaluate(JSON.parse('{"labels": {"__proto__": "x"}}'), undefined).value).toBe(true);
});

test("a resource's root shows its type and names, and no other metadata", () => {
  const site = { schema: { type: "object" }, isResourceRoot: true };
  const rule = expression("self.kind + self.metadata.name == 'Ab'", site);
  expect(rule.evaluate({ kind: "A", metadata: { name: "b" } }, undefined).value).toBe(true);
  expect(compileAt("has(self.metadata.labels)", site).ok).toBe(false);
});

describe("limits", () => {
  test("evaluation stops soon after the cost limit", () => {
    const numbers = Array.from({ length: 100_000 }, (_, index) => index);
    const result = expression("self.numbers.all(a, self.numbers.all(b, true))").evaluate({ numbers }, undefined);
    expect(result.error).toBe("operation cancelled: actual cost limit exceeded");
    expect(result.cost).toBeLessThan(1_000_010);
  });

  test("a list that doubles without end is an error", () => {
    const rule = expression(`[[1]]${".map(l, l + l)".repeat(40)}.size() == 1`);
    expect(rule.evaluate(SELF, undefined).error).toBe("internal error: the result is too large");
  });

  test("so is a macro that does", () => {
    expect(compileAt(`self.?count${".optMap(n, n)".repeat(60)}.hasValue()`).message).toMatch(/too large/);
  });
});

describe("sizes", () => {
  const entry = { type: "object", required: ["id"], properties: { id: { type: "string" }, note: { type: "string" } } };
  const schema = { type: "object", properties: { entries: { type: "array", items: entry } } };

  test("names the unbounded fields that the estimate rests on", () => {
    const rule = expression("self.entries.all(e, e.id.contains('x') && e.note != 'x')", { schema });
    expect(rule.unboundedInputs()).toEqual([["entries", 0, "id"], ["entries"]]);
  });

  test("counts required properties in the smallest value", () => {
    expect(minSerializedSize(entry, false)).toBe(10);
  });

  test("a list of untyped items has no type", () => {
    const items = { "x-kubernetes-preserve-unknown-fields": true };
    expect([hasCelType({ type: "array", items }, false), hasCelType(schema, false)]).toEqual([false, true]);
  });
});
