import { createValidator } from "../../index.js";
import { crdWith, createSpec, object, widget } from "../widget.fixture.js";

const OPEN = { type: "object", "x-kubernetes-preserve-unknown-fields": true };
const text = { type: "string" };

test("unknown fields are pruned, and reported as the mode says", () => {
  const answer = (fieldValidation) =>
    createSpec(object({ a: text }), { z: 1, a: "", b: { c: 1 } }, { fieldValidation });
  const unknown = ['unknown field "spec.b"', 'unknown field "spec.z"'];
  expect(answer("Warn")).toMatchObject({ ok: true, warnings: unknown });
  expect(answer("Ignore").object.spec).toEqual({ a: "" });
  expect(answer("Ignore").warnings).toEqual([]);
  expect(answer("Strict")).toMatchObject({
    code: 400,
    message: `Widget in version "v1" cannot be handled as a Widget: strict decoding error: ${unknown.join(", ")}`,
    errors: [
      { message: unknown[0], path: ["spec", "b"] },
      { message: unknown[1], path: ["spec", "z"] },
    ],
  });
});

test("pruning resumes below a preserving node where a property is declared", () => {
  const schema = { ...OPEN, properties: { known: object({}) } };
  expect(createSpec(schema, { free: { a: 1 }, known: { a: 1 } }).object.spec).toEqual({ free: { a: 1 }, known: {} });
});

test("null is kept, dropped or defaulted by the schema", () => {
  const schema = object({
    kept: { ...text, nullable: true, default: "d" },
    dropped: text,
    filled: { ...text, default: "d" },
    nested: { ...object({ inner: { ...text, default: "i" } }), default: {} },
  });
  const { spec } = createSpec(schema, { kept: null, dropped: null, filled: null }).object;
  expect(spec).toEqual({ kept: null, filled: "d", nested: { inner: "i" } });
});

test("results share nothing with the arguments or with each other", () => {
  const validator = createValidator(crdWith({ spec: { ...OPEN, default: { list: [] } } }));
  validator.create(widget()).object.spec.list.push(1);
  expect(validator.create(widget()).object.spec).toEqual({ list: [] });
  const sent = widget({ spec: { list: [] } }, { labels: { a: "b" } });
  const stored = validator.create(sent).object;
  expect(stored.spec.list).not.toBe(sent.spec.list);
  expect(stored.metadata.labels).not.toBe(sent.metadata.labels);
});

test("prototype names are plain keys", () => {
  const spec = JSON.parse('{"__proto__": {"polluted": true}, "constructor": 1}');
  expect(JSON.stringify(createSpec(OPEN, spec).object.spec)).toBe(JSON.stringify(spec));
  expect(createSpec(object({}), spec).warnings).toHaveLength(2);
  expect(createSpec(object({ toString: text }, { required: ["toString"] }), {}).errors[0].field).toBe("spec.toString");
  expect({}.polluted).toBeUndefined();
});

test("values are read as their JSON would be", () => {
  const spec = { date: new Date(0), missing: undefined, small: 5n, large: 2 ** 60, huge: 2n ** 64n };
  expect(createSpec(OPEN, spec).object.spec).toStrictEqual({
    date: "1970-01-01T00:00:00.000Z",
    small: 5,
    large: 1152921504606847000n,
    huge: 2 ** 64,
  });
});

test("what cannot be sent is refused with its cause", () => {
  const cyclic = {};
  cyclic.self = cyclic;
  let [deep, wide] = [[], []];
  for (let level = 0; level < 100_000; level++) deep = [deep];
  for (let level = 0; level < 50; level++) wide = [wide, wide];
  const cases = [
    [cyclic, /cyclic/],
    [{ deep }, /nested more than 1000 levels/],
    [{ wide }, /larger than the request limit/],
    [{ n: Number.NaN }, /spec\.n: NaN cannot be written as JSON/],
  ];
  for (const [spec, message] of cases) {
    expect(createSpec(OPEN, spec)).toMatchObject({ code: 400, message: expect.stringMatching(message) });
  }
  expect(createSpec(object({}), cyclic).code).toBe(400);
});

describe("an embedded resource", () => {
  const embedded = object({ kind: { ...text, default: "Job" } }, { "x-kubernetes-embedded-resource": true });

  test("keeps its type and well-formed metadata", () => {
    const result = createSpec(embedded, { apiVersion: "v1", metadata: { name: "n", labels: {}, odd: 1 } });
    expect(result.object.spec).toEqual({ apiVersion: "v1", kind: "Job", metadata: { name: "n" } });
    expect(result.warnings).toEqual(['unknown field "spec.metadata.odd"']);
  });

  test("names a map's key in brackets when its metadata has an unknown field", () => {
    const result = createSpec(
      { type: "object", additionalProperties: embedded },
      { a: { apiVersion: "v1", metadata: { odd: 1 } } },
    );
    expect(result.warnings).toEqual(['unknown field "spec[a].metadata.odd"']);
  });

  test("loses a null label that its schema forbids, which would else become empty", () => {
    const labelled = {
      ...embedded,
      properties: { metadata: object({ labels: { type: "object", additionalProperties: text } }) },
    };
    const sent = { apiVersion: "v1", kind: "Pod", metadata: { labels: { a: null } } };
    expect(createSpec(labelled, sent).object.spec.metadata).toEqual({});
    expect(createSpec(embedded, sent).object.spec.metadata).toEqual({ labels: { a: "" } });
  });

  test("has its unknown metadata fields reported in sorted order", () => {
    const odd = { apiVersion: "v1", metadata: { odd: 1 } };
    const { warnings } = createSpec(object({ a: embedded, b: embedded }), { b: odd, a: odd });
    expect(warnings).toEqual(['unknown field "spec.a.metadata.odd"', 'unknown field "spec.b.metadata.odd"']);
  });

  test("is refused for a null kind before the default applies", () => {
    expect(createSpec(embedded, { apiVersion: "v1", kind: null }).message).toMatch(
      /spec\.kind: Invalid value: null: must be a string$/,
    );
  });

  test("has its fault reported only after one in the root's metadata", () => {
    const sent = { spec: { kind: 1 }, ...widget({}, { labels: [] }) };
    expect(createValidator(crdWith({ spec: embedded })).create(sent).message).toMatch(
      /cannot unmarshal array into Go struct field ObjectMeta\.labels of type map\[string\]string$/,
    );
  });
});
