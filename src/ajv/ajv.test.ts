import { Ajv } from "ajv";
import { crdWith as crdWithRoot, object, text } from "../crdgen/crds.fixture.js";
import { createAjv, toJsonSchema } from "./index.js";

function crdWith(properties) {
  const crd = crdWithRoot(object(properties));
  crd.spec.versions.unshift({ ...crd.spec.versions[0], name: "v1beta1", storage: false });
  return crd;
}

const ajv = createAjv();
const kettle = (rest) => ({ apiVersion: "example.com/v1", kind: "Kettle", metadata: { name: "k" }, ...rest });
const OPEN = { "x-kubernetes-preserve-unknown-fields": true };

test.each([
  ["exclusive bounds", { type: "number", minimum: 0, exclusiveMinimum: true, maximum: 1 }, [0.5, 1], [0, 2]],
  ["a 64-bit bound", { type: "integer", maximum: 2n ** 62n }, [1], [2 ** 63]],
  ["a fractional step", { type: "number", multipleOf: 0.1 }, [0.3], [0.35]],
  ["int-or-string", { "x-kubernetes-int-or-string": true }, [1, "50%"], [1.5, true]],
  ["nullable", text({ nullable: true, not: { enum: ["x", null] } }), [null, "a"], [1, "x"]],
  ["an enum with repeats", text({ enum: ["a", "a"] }), ["a"], ["b"]],
  ["a set", { type: "array", items: text(), "x-kubernetes-list-type": "set" }, [["a", "b"]], [["a", "a"]]],
  ["a map", { type: "object", additionalProperties: text() }, [{ a: "x" }], [{ a: 1 }]],
  ["unknown fields", { type: "object", properties: { a: text() } }, [{ a: "x" }], [{ b: "x" }]],
  ["kept unknown fields", { type: "object", properties: { a: text() }, ...OPEN }, [{ b: 1 }], [{ a: 1 }]],
  [
    "required fields, unless defaulted",
    { type: "object", required: ["constructor", "b"], properties: { constructor: text(), b: text({ default: "x" }) } },
    [{ constructor: "x" }],
    [{}],
  ],
  [
    "junctors that name only some fields",
    {
      type: "object",
      properties: { a: text(), b: text() },
      oneOf: [{ required: ["a"] }, { properties: { b: { minLength: 2 } }, required: ["b"] }],
    },
    [{ a: "x", b: "y" }, { b: "yy" }],
    [{}, { a: "x", b: "yy" }],
  ],
  [
    "an embedded resource",
    { type: "object", "x-kubernetes-embedded-resource": true, ...OPEN },
    [{ apiVersion: "v1", kind: "Pod", spec: {} }],
    [{ kind: "Pod" }, { apiVersion: "v1", kind: "Pod", metadata: { labels: { a: 1 } } }],
  ],
  ["Kubernetes' duration", text({ format: "duration" }), ["5m"], ["soon"]],
  ["a format that only Kubernetes has", text({ format: "cidr" }), ["10.0.0.0/8"], ["10.0.0.0"]],
  ["a format that only ajv-formats has", text({ format: "json-pointer" }), ["/a"], ["a"]],
  ["an unknown format", text({ format: "colour" }), ["red"], [1]],
  ["a flag in a pattern", text({ pattern: "(?i)^abc$" }), ["ABC"], ["abd"]],
  ["a POSIX class", text({ pattern: "^[[:alpha:]]+$" }), ["abc"], ["a]"]],
  ["needless escapes", text({ pattern: "^a\\-b\\_\\\\-$" }), ["a-b_\\-"], ["a-b"]],
  ["a pattern that makes RegExp backtrack", text({ pattern: "^(a+)+$" }), ["aa"], [`${"a".repeat(80)}!`]],
])("checks %s", (_, field, valid, invalid) => {
  const schema = toJsonSchema(crdWith({ field }));
  const validate = ajv.compile(schema);
  expect(valid.filter((value) => !validate(kettle({ field: value })))).toEqual([]);
  expect(invalid.filter((value) => validate(kettle({ field: value })))).toEqual([]);
  // A stock Ajv stands for other tools: it checks the schema against draft-07, and compiles patterns as JavaScript.
  expect(() => new Ajv({ strict: false, logger: false }).compile(JSON.parse(JSON.stringify(schema)))).not.toThrow();
});

test("describes the storage version, or the one asked for", () => {
  const beta = kettle({ apiVersion: "example.com/v1beta1" });
  expect(ajv.validate(toJsonSchema(crdWith({})), beta)).toBe(false);
  expect(ajv.validate(toJsonSchema(crdWith({}), { version: "v1beta1" }), beta)).toBe(true);
  expect(() => toJsonSchema(crdWith({}), { version: "v2" })).toThrow(
    'kettles.example.com has no version "v2": its versions are v1beta1, v1',
  );
});

test("allows unknown fields on request", () => {
  const misspelt = kettle({ metadata: { name: "k", lables: {} } });
  expect(ajv.validate(toJsonSchema(crdWith({})), misspelt)).toBe(false);
  expect(ajv.validate(toJsonSchema(crdWith({}), { allowUnknownFields: true }), misspelt)).toBe(true);
});

test("names the pattern that only RE2 reads", () => {
  ajv.validate(toJsonSchema(crdWith({ a: text({ pattern: "(?i)x" }) })), kettle({ a: "y" }));
  expect(ajv.errorsText()).toBe('data/a must match pattern "(?i)x"');
});

test("takes Ajv's options, formats and keywords beside its own", () => {
  const custom = createAjv({ useDefaults: true, formats: { even: (value) => value.length % 2 === 0 } });
  const validate = custom.compile(toJsonSchema(crdWith({ a: text({ default: "xx", format: "even" }) })));
  const empty = kettle({});
  expect(validate(empty)).toBe(true);
  expect(empty.a).toBe("xx");
  expect(validate(kettle({ a: "x" }))).toBe(false);
});
