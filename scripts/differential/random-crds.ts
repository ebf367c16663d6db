import fc from "fast-check";
import type { CrdManifest, CrdSchema, CrdVersion, ValidationRule } from "../../src/core/manifest.js";
import { STRING_FORMAT_NAMES } from "../../src/formats/string-formats.js";

const some = <const T>(...values: T[]) => fc.noBias(fc.constantFrom<T>(...values));
const merged = (...parts: fc.Arbitrary<CrdSchema>[]) =>
  fc.tuple(...parts).map((all): CrdSchema => Object.assign({}, ...all));
const sometimes = (part: fc.Arbitrary<CrdSchema>, oneIn = 4) =>
  fc.noBias(fc.oneof({ arbitrary: fc.constant({}), weight: oneIn - 1 }, { arbitrary: part, weight: 1 }));
const maybe = (...parts: CrdSchema[]) => sometimes(fc.constantFrom(...parts));

function junctorOf(...alternatives: CrdSchema[]): fc.Arbitrary<CrdSchema> {
  const list = fc.array(some(...alternatives), { minLength: 1, maxLength: 3 });
  const junctor = fc.tuple(some("allOf", "anyOf", "oneOf", "not"), list);
  return sometimes(
    junctor.map(([name, items]) => ({ [name]: name === "not" ? items[0] : items })),
    5,
  );
}

const ruleOptions = some<Partial<ValidationRule>>(
  {},
  {},
  { message: " with a message " },
  { messageExpression: "'computed ' + 'message'", reason: "FieldValueForbidden" },
  { messageExpression: "' '", message: "fallback", reason: "FieldValueRequired" },
  { messageExpression: "self == oldSelf ? 'same' : 'changed'" },
  { reason: "FieldValueDuplicate" },
);

/** `self == oldSelf` is only offered where the server can correlate. */
function rulesOf(correlated: boolean, ...own: ValidationRule[]): fc.Arbitrary<CrdSchema> {
  const transitions = [{ rule: "self == oldSelf" }, { rule: "oldSelf.hasValue()", optionalOldSelf: true }];
  const rule = fc.tuple(
    some({ rule: "self != self" }, ...own, ...own, ...(correlated ? transitions : [])),
    ruleOptions,
  );
  const rules = fc.array(
    rule.map(([base, options]) => ({ ...(base.optionalOldSelf ? {} : options), ...base })),
    { minLength: 1, maxLength: 2 },
  );
  return sometimes(
    rules.map((list) => ({ "x-kubernetes-validations": list })),
    3,
  );
}

function scalar(correlated: boolean): fc.Arbitrary<CrdSchema> {
  const numeric = [
    maybe({ minimum: 1 }, { minimum: 0.5, exclusiveMinimum: true }, { minimum: -1e19 }),
    maybe({ maximum: 10 }, { maximum: 2.5, exclusiveMaximum: true }, { maximum: 2n ** 63n - 1n }, { maximum: 1e7 }),
    maybe({ multipleOf: 2 }, { multipleOf: 0.1 }, { multipleOf: 2.5 }, { enum: [1, 2, 3] }, { default: 2 }),
    maybe({ format: "int32" }, { format: "int64" }, { format: "float" }, { format: "double" }, { format: "date" }),
    junctorOf({ minimum: 3 }, { maximum: 1 }, { enum: [0, 5] }, { multipleOf: 5, format: "int32" }),
    rulesOf(correlated, { rule: "self > 1" }),
  ];
  const text = [
    maybe({ minLength: 2 }, { pattern: "^[a-z]+$" }, { enum: ["a", "A", "abc"] }, { default: "abc" }),
    junctorOf(
      { minLength: 3 },
      { maxLength: 1 },
      { pattern: "b" },
      { format: "ipv4" },
      { format: "date" },
      { enum: ["a"] },
    ),
  ];
  const format = some(...STRING_FORMAT_NAMES, "int32", "unheard-of").map((name) => ({ format: name }));
  return fc.oneof(
    merged(some({ type: "integer" }, { type: "number" }), ...numeric),
    merged(
      some({ type: "string", maxLength: 3 }, { type: "string", maxLength: 99 }),
      ...text,
      rulesOf(correlated, { rule: "self.size() > 1" }),
    ),
    merged(fc.constant({ type: "string", maxLength: 99 }), format, rulesOf(correlated)),
    merged(
      fc.constant({ type: "boolean" }),
      maybe({ default: true }, { enum: [true] }),
      rulesOf(correlated, { rule: "self" }),
    ),
    merged(
      fc.constant({ "x-kubernetes-int-or-string": true, maxLength: 99 }),
      maybe({ format: "duration" }, { maximum: 3 }),
      ...text,
      rulesOf(correlated, { rule: "self > 1" }),
    ),
    merged(
      fc.constant({ "x-kubernetes-preserve-unknown-fields": true }),
      maybe({ format: "date" }, { enum: [{ a: null }, ["a", "a"], 2.5] }),
      ...text,
    ),
  );
}

function object(depth: number, correlated: boolean): fc.Arbitrary<CrdSchema> {
  const member = anySchema(depth - 1, correlated);
  const properties = fc.tuple(
    member,
    member,
    member,
    some("c", "c.d", "kind", "metadata", "namespace", "a b", "constructor"),
  );
  return merged(
    properties.map(([a, b, c, name]) => ({ type: "object", properties: { a, b, [name]: c } })),
    maybe({ required: ["a"] }, { required: ["b", "a"] }, { minProperties: 2 }, { maxProperties: 2 }, { default: {} }),
    maybe(
      { "x-kubernetes-preserve-unknown-fields": true },
      { additionalProperties: true },
      { "x-kubernetes-map-type": "atomic" },
    ),
    junctorOf(
      { required: ["a"] },
      { required: ["b"] },
      { properties: { a: { enum: [1, "a"] } } },
      { properties: { b: { minLength: 2 } }, required: ["a"] },
    ),
    rulesOf(correlated, { rule: "!has(self.a)", fieldPath: ".a" }, { rule: "has(self.b)", fieldPath: "['b']" }),
  );
}

function collection(depth: number, correlated: boolean): fc.Arbitrary<CrdSchema> {
  const list = (items: fc.Arbitrary<CrdSchema>, extra: CrdSchema = {}) =>
    merged(
      items.map((item) => ({ type: "array", maxItems: 3, items: item, ...extra })),
      maybe({ minItems: 2 }, { maxItems: 1 }, { default: [] }, { "x-kubernetes-preserve-unknown-fields": true }),
      rulesOf(correlated, { rule: "self.size() < 2" }, { rule: "(self + self).size() == self.size()" }),
    );
  const keys: Record<string, CrdSchema> = {
    key: { type: "string", enum: ["a", "b", "A"] },
    port: { type: "integer", default: 1, enum: [1, 2] },
  };
  const keyed = anySchema(depth - 1, correlated).map((a) => ({
    type: "object",
    required: ["key"],
    properties: { ...keys, a },
  }));
  const map = merged(
    anySchema(depth - 1, correlated).map((values) => ({
      type: "object",
      maxProperties: 3,
      additionalProperties: values,
    })),
    maybe({ minProperties: 2 }, { maxProperties: 1 }, { additionalProperties: false }, { additionalProperties: true }),
    rulesOf(correlated, { rule: "!('a' in self)", fieldPath: "['a']" }),
  );
  return fc.oneof(
    list(anySchema(depth - 1, false)),
    list(scalar(false), { "x-kubernetes-list-type": "set" }),
    list(merged(keyed, rulesOf(correlated)), {
      "x-kubernetes-list-type": "map",
      "x-kubernetes-list-map-keys": ["key"],
    }),
    list(merged(keyed, rulesOf(correlated)), {
      "x-kubernetes-list-type": "map",
      "x-kubernetes-list-map-keys": ["key", "port"],
    }),
    map,
  );
}

const ruledText: CrdSchema = {
  type: "string",
  maxLength: 20,
  "x-kubernetes-validations": [{ rule: "size(self) > 7" }],
};

/** Without a type, which hides it from the rules above it. */
function untyped(depth: number, correlated: boolean): fc.Arbitrary<CrdSchema> {
  const member = anySchema(depth - 1, correlated);
  return merged(
    fc.constant({ "x-kubernetes-preserve-unknown-fields": true }),
    fc.oneof(
      member.map((a) => ({ properties: { a } })),
      member.map((additionalProperties) => ({ additionalProperties, maxProperties: 3 })),
      anySchema(depth - 1, false).map((items) => ({ items, maxItems: 3 })),
    ),
  );
}

const embedded = merged(
  fc.constant({ type: "object", "x-kubernetes-embedded-resource": true }),
  some<CrdSchema>(
    { "x-kubernetes-preserve-unknown-fields": true },
    {
      properties: {
        kind: ruledText,
        metadata: { type: "object", properties: { name: ruledText, namespace: ruledText } },
      },
    },
    {
      properties: {
        metadata: {
          type: "object",
          properties: { labels: { type: "object", maxProperties: 2, additionalProperties: ruledText } },
        },
      },
    },
    { properties: { spec: { type: "string" }, kind: { type: "string", default: "Job" } } },
    {
      properties: {
        metadata: { type: "object", default: {}, properties: { name: { type: "string", default: "x", maxLength: 7 } } },
      },
    },
  ),
  rulesOf(false, { rule: "self.kind == 'Pod' && self.metadata.name == 'cluster'" }),
);

function anySchema(depth: number, correlated: boolean): fc.Arbitrary<CrdSchema> {
  const nested =
    depth > 0 ? [object(depth, correlated), collection(depth, correlated), collection(depth, correlated)] : [];
  const rare = depth > 0 ? [embedded, untyped(depth, correlated)] : [embedded];
  const weighing = (weight: number) => (arbitrary: fc.Arbitrary<CrdSchema>) => ({ arbitrary, weight });
  const shape = fc.oneof(...[scalar(correlated), ...nested].map(weighing(6)), ...rare.map(weighing(1)));
  return merged(fc.noBias(shape), sometimes(fc.constant({ nullable: true }), 8));
}

const standardFields = some<Record<string, CrdSchema>>(
  {},
  {},
  { apiVersion: { type: "string" }, kind: { type: "string" }, metadata: { type: "object" } },
  { metadata: { type: "object", properties: { name: ruledText, generateName: { type: "string", maxLength: 5 } } } },
  { kind: ruledText, apiVersion: { type: "string", pattern: "v1$" } },
);

/** Gives a version a replica count that the scale subresource can write. */
function scalable({ schema: { openAPIV3Schema: root } }: { schema: { openAPIV3Schema: CrdSchema } }) {
  const spec = root.properties?.spec;
  const properties = {
    ...root.properties,
    spec: { ...spec, properties: { ...spec?.properties, replicas: { type: "integer", minimum: 0, maximum: 3 } } },
  };
  const scale = { specReplicasPath: ".spec.replicas", statusReplicasPath: ".status.replicas" };
  return { schema: { openAPIV3Schema: { ...root, properties } }, subresources: { status: {}, scale } };
}

function versions(): fc.Arbitrary<CrdVersion[]> {
  const root = merged(
    fc
      .tuple(object(2, true), fc.oneof(object(1, true), collection(1, true)), standardFields)
      .map(([spec, status, standard]) => ({ type: "object", properties: { spec, status, ...standard } })),
    maybe({ required: ["spec"] }, { "x-kubernetes-preserve-unknown-fields": true }, { required: ["status"] }),
    rulesOf(true, { rule: "has(self.status)" }, { rule: "self.metadata.name.size() > 7" }),
  );
  const scale = { specReplicasPath: ".spec.a", statusReplicasPath: ".status.a", labelSelectorPath: ".status.b" };
  const version = fc.record({
    schema: root.map((openAPIV3Schema) => ({ openAPIV3Schema })),
    subresources: some({}, { status: {} }, { status: {} }, { status: {} }, { status: {}, scale }),
  });
  const other = some<Partial<CrdVersion>>(
    {},
    { deprecated: true },
    { deprecated: true, deprecationWarning: "move on" },
    { served: false },
  );
  return fc
    .tuple(
      fc.oneof(version, version, version.map(scalable)),
      fc.option(fc.tuple(fc.oneof(version, fc.constant({})), other), { freq: 2, nil: undefined }),
    )
    .map(([main, second]) => [
      { name: "v1", served: true, storage: true, ...main },
      ...(second ? [{ name: "v1beta1", served: true, storage: false, ...main, ...second[0], ...second[1] }] : []),
    ]);
}

/** Small CRDs that combine keywords in ways that real ones seldom do. The server refuses some of them. */
export function randomCrds(count: number, seed: number): CrdManifest[] {
  const specs = fc.sample(fc.noBias(fc.record({ versions: versions(), scope: some("Namespaced", "Cluster") })), {
    numRuns: count,
    seed,
  });
  return specs.map((spec, index) => ({
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `samples.n${index}.example.com` },
    spec: { group: `n${index}.example.com`, names: { kind: "Sample", plural: "samples" }, ...spec },
  }));
}
