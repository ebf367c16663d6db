import { Type as TypeBox } from "@sinclair/typebox";
import {
  anyObject,
  embeddedResource,
  enumOf,
  gated,
  int32,
  intOrString,
  keyedList,
  nullable,
  refine,
  setOf,
  Type,
} from "../../schema/index.js";
import { lowered } from "../widget.fixture.js";

const text = { type: "string" };
const integerOrString = { "x-kubernetes-int-or-string": true, anyOf: [{ type: "integer" }, text] };
const rule = { rule: "has(self.a)", message: "needs a" };

describe.each([
  ["TypeBox's Type", TypeBox],
  ["the kit's Type", Type],
])("%s", (_, T) => {
  it.each([
    ["a literal", T.Literal("a"), { type: "string", enum: ["a"] }],
    ["a whole literal", T.Literal(3), { type: "integer", enum: [3] }],
    ["an enum", T.Enum({ B: "b", A: "a" }, { default: "a" }), { type: "string", enum: ["b", "a"], default: "a" }],
    ["numeric literals", T.Union([T.Literal(1), T.Literal(1.5)]), { type: "number", enum: [1, 1.5] }],
    [
      "nested unions",
      T.Union([T.Union([T.Literal("a"), T.Literal("b")]), T.Literal("a")]),
      { ...text, enum: ["a", "b"] },
    ],
    [
      "described literals",
      T.Union([T.Literal("a", { description: "First." }), T.Literal("b")], { description: "Which." }),
      { ...text, enum: ["a", "b"], description: "Which.\n- a: First." },
    ],
    [
      "a record",
      T.Record(T.String(), T.String(), { maxProperties: 2 }),
      { type: "object", additionalProperties: text, maxProperties: 2 },
    ],
    ["a union with null", T.Union([T.String({ maxLength: 1 }), T.Null()]), { ...text, maxLength: 1, nullable: true }],
    [
      "an integer or a string",
      T.Union([T.String({ pattern: "%$" }), T.Integer({ minimum: 0 })]),
      { ...integerOrString, pattern: "%$", minimum: 0 },
    ],
    [
      "an open object",
      T.Object({ a: T.Optional(T.String()) }, { additionalProperties: true }),
      { type: "object", properties: { a: text }, "x-kubernetes-preserve-unknown-fields": true },
    ],
    ["any value", T.Any(), { "x-kubernetes-preserve-unknown-fields": true }],
    ["an unknown value", T.Unknown(), { "x-kubernetes-preserve-unknown-fields": true }],
    [
      "an exclusive bound",
      T.Number({ exclusiveMinimum: 0, minimum: -1 }),
      { type: "number", minimum: 0, exclusiveMinimum: true },
    ],
    [
      "an exclusive bound that is the looser",
      T.Number({ exclusiveMaximum: 9, maximum: 5 }),
      { type: "number", maximum: 5 },
    ],
    [
      "a big bound",
      T.BigInt({ minimum: 1n, maximum: 2n ** 62n }),
      { type: "integer", format: "int64", minimum: 1, maximum: 2n ** 62n },
    ],
    [
      "unique items",
      T.Array(T.String(), { uniqueItems: true }),
      { type: "array", items: text, "x-kubernetes-list-type": "set" },
    ],
    ["a regular expression", T.RegExp(/^a/i), { ...text, pattern: "(?i)^a" }],
    [
      "a closed object",
      T.Object({ a: T.Optional(T.String()) }, { additionalProperties: false, $id: "A" }),
      { type: "object", properties: { a: text } },
    ],
    [
      "an intersection",
      T.Intersect([
        T.Object({ a: T.String() }, { "x-kubernetes-validations": [rule] }),
        T.Object({ a: T.String({ maxLength: 2 }), b: T.String() }),
      ]),
      {
        type: "object",
        required: ["a", "b"],
        properties: { a: { ...text, maxLength: 2 }, b: text },
        "x-kubernetes-validations": [rule],
      },
    ],
  ])("lowers %s", (_, schema, expected) => {
    expect(lowered(schema)).toStrictEqual(expected);
  });
});

describe("the kit", () => {
  it("keeps the parts' rules in a Composite", () => {
    const composite = Type.Composite([
      Type.Object({ a: Type.String() }, { rules: [rule], mapType: "atomic" }),
      Type.Object({}),
    ]);
    expect(lowered(composite)).toMatchObject({ "x-kubernetes-validations": [rule], "x-kubernetes-map-type": "atomic" });
  });

  it.each([
    [setOf(Type.Object({})), { "x-kubernetes-list-type": "set", items: { "x-kubernetes-map-type": "atomic" } }],
    [
      keyedList(["a"], Type.Object({ a: Type.String() })),
      { "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["a"] },
    ],
    [intOrString({ maxLength: 4 }), { ...integerOrString, maxLength: 4 }],
    [anyObject(), { type: "object", "x-kubernetes-preserve-unknown-fields": true }],
    [embeddedResource(), { "x-kubernetes-embedded-resource": true, "x-kubernetes-preserve-unknown-fields": true }],
    [Type.Object({ a: Type.String() }, { required: ["z", "a"] }), { required: ["z", "a"] }],
    [
      Type.String({ anyOf: [{ format: "ipv4" }], not: { enum: [""] } }),
      { anyOf: [{ format: "ipv4" }], not: { enum: [""] } },
    ],
  ])("writes the extensions of helper %#", (schema, expected) => {
    expect(lowered(schema)).toMatchObject(expected);
  });

  it("keeps an intersection's own rules through Partial and Omit", () => {
    const both = Type.Intersect([Type.Object({ a: Type.String() }), Type.Object({ b: Type.String() })], {
      rules: [rule],
    });
    expect(lowered(Type.Omit(Type.Partial(both), ["b"]))).toStrictEqual({
      type: "object",
      properties: { a: text },
      "x-kubernetes-validations": [rule],
    });
  });

  it("passes Unsafe through", () => {
    const plain = { type: "array", uniqueItems: true, items: { type: "object", properties: {}, required: [] } };
    expect(lowered(Type.Unsafe(plain))).toStrictEqual(plain);
  });

  it("refines a copy, adding to its rules", () => {
    const shared = Type.String({ maxLength: 9, rules: [{ rule: "first" }] });
    expect(lowered(refine(shared, { maxLength: 3, rules: [{ rule: "second" }] }))).toEqual({
      ...text,
      maxLength: 3,
      "x-kubernetes-validations": [{ rule: "first" }, { rule: "second" }],
    });
    expect(lowered(shared)).toEqual({ ...text, maxLength: 9, "x-kubernetes-validations": [{ rule: "first" }] });
  });

  it("treats any field name as data", () => {
    const { properties } = lowered(Type.Object({ ["__proto__"]: Type.String(), constructor: Type.String() }));
    expect(Object.keys(properties)).toEqual(["__proto__", "constructor"]);
  });
});

describe("gates", () => {
  it.each([
    ["A", [], false],
    ["A", ["A"], true],
    ["-A", ["A"], false],
    ["-A", ["B"], true],
    [["A", "B"], ["A"], false],
    [["A", "B"], ["A", "B"], true],
    [{ anyOf: ["A", "B"] }, ["B"], true],
    [{ anyOf: ["A", "B"] }, [], false],
  ])("a field under %j with %j on exists: %s", (gate, on, exists) => {
    const field = exists ? { required: ["a"], properties: { a: { ...text, nullable: true } } } : {};
    expect(lowered(Type.Object({ a: nullable(gated(gate, Type.String())) }), ...on)).toStrictEqual({
      type: "object",
      ...field,
    });
  });

  it("guard an enum value, in its place", () => {
    const schema = enumOf(["a", { value: "b", gate: "A" }, "c"]);
    expect([lowered(schema).enum, lowered(schema, "A").enum]).toEqual([
      ["a", "c"],
      ["a", "b", "c"],
    ]);
  });

  it("guard a rule and a limit", () => {
    const schema = int32({
      maximum: 3,
      gatedLimits: [{ gate: "A", maximum: 9 }],
      rules: [{ rule: "self != 2", gate: "-A" }],
    });
    const integer = { type: "integer", format: "int32" };
    expect(lowered(schema)).toStrictEqual({
      ...integer,
      maximum: 3,
      "x-kubernetes-validations": [{ rule: "self != 2" }],
    });
    expect(lowered(schema, "A")).toStrictEqual({ ...integer, maximum: 9 });
  });
});
