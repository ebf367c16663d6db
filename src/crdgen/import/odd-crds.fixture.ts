import { withDescriptions } from "../../kubernetes/types/index.js";
import { Type } from "../../schema/index.js";
import { crdWith, list, object, text, withSpec } from "../crds.fixture.js";
import { lowered } from "../widget.fixture.js";

const OPEN = { "x-kubernetes-preserve-unknown-fields": true };
const INT_OR_STRING = { "x-kubernetes-int-or-string": true };
const TYPES = [{ type: "integer" }, { type: "string" }];

const AWKWARD_TEXTS = [
  "\"double\" and 'single'",
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it must stay text in the generated code
  "`tick` ${globalThis.ran = true} \\${x}",
  "*/ end /* // \\",
  "line\u2028paragraph\u2029bidi\u202Enul\0tag\u{E0041}",
  "crlf\r\n\ttab \n\n  indented\n",
  "😀 ".repeat(90),
  "__proto__",
  "constructor",
  "1",
  "",
];

const awkwardField = (words) =>
  object(
    { [words]: text({ description: words, default: words, enum: [words, "other"] }) },
    { title: words, required: [words], example: { [words]: words } },
  );

const second = (root) => ({ name: "v2", served: false, storage: false, schema: { openAPIV3Schema: root } });

/** CRDs that a server installs, and that no generator for Go would write. */
const k8s = withDescriptions({ SecretKeySelector: { key: "The key in the Secret." }, Volume: { name: "Unused." } });
const olderMount = lowered(Type.Omit(k8s.VolumeMount, ["recursiveReadOnly"]));

const common = Object.fromEntries(
  ["first", "default", "pattern"].map((name) => [
    name,
    text({
      description: `${name} is the same in both objects, with the same words.`,
      default: "a",
      nullable: name === "pattern",
    }),
  ]),
);

export const ODD_CRDS = {
  "repeated fields": withSpec({
    one: object({ ...common, own: text() }, { required: ["own"], default: { own: "a", first: "b" } }),
    two: object({ ...common, last: text() }),
  }),
  "repeated fields with __proto__": withSpec({
    one: object({ ...common, ["__proto__"]: text() }),
    two: object({ ...common, ["__proto__"]: text(), last: text() }),
  }),
  kubernetesTypes: withSpec({
    env: list(lowered(k8s.EnvVar)),
    password: { ...lowered(k8s.SecretKeySelector), description: "The Secret with the password." },
    resources: { ...lowered(k8s.ResourceRequirements), default: { limits: { cpu: 1 } } },
    mounts: list({ ...olderMount, properties: { ...olderMount.properties, owner: text() } }),
  }),
  "awkward text": withSpec(Object.fromEntries(AWKWARD_TEXTS.map((words) => [words, awkwardField(words)]))),
  "awkward patterns": withSpec({
    a: text({ pattern: String.raw`^\d+\x41\pL"'$` }),
    b: text({ pattern: "^`\\d$" }),
    c: text({ pattern: "^\\d$" + "{1}" }),
    d: text({ pattern: "^é\\\\" }),
    pattern: text({ default: "\\d" }),
  }),
  "names that collide": crdWith(
    object({
      "a-b": object({ x: text() }),
      a_b: object({ y: text() }),
      aB: object({ z: text() }),
      type: object({ type: object({ type: text() }) }),
      日本: list(list(object({ 語: text() }))),
    }),
    { names: { kind: "Type", listKind: "Types" } },
  ),
  "zero values": crdWith(
    object(
      {
        a: text({ nullable: false, description: "", enum: [], "x-kubernetes-validations": [] }),
        b: object({}),
        c: list(text(), { uniqueItems: false }),
        d: { type: "number", minimum: 0, exclusiveMinimum: false, "x-kubernetes-int-or-string": false },
        e: text({ nullable: true, default: null }),
        f: object({ g: text() }, { nullable: false }),
      },
      { required: [] },
    ),
    {
      names: { shortNames: [], categories: [] },
      version: { subresources: {}, deprecated: false, additionalPrinterColumns: [] },
      spec: { preserveUnknownFields: false, conversion: { strategy: "None" } },
    },
  ),
  "keywords of another type": withSpec({
    a: { type: "integer", maxLength: 3, pattern: "^a" },
    b: { type: "boolean", minimum: 1, enum: [true] },
    c: list(text(), { maxLength: 2, required: ["x"] }),
    d: { ...OPEN, properties: { e: text() } },
  }),
  numbers: withSpec({
    a: { type: "integer", format: "int64", minimum: -(2n ** 63n), default: 2n ** 62n },
    g: { type: "integer", maximum: 2n ** 63n - 1n },
    b: { type: "number", enum: [1, 2], default: 1 },
    c: { type: "number", minimum: 1e-7, exclusiveMinimum: true, maximum: 1e300, multipleOf: 0.5 },
    d: text({ maxLength: 2n ** 62n }),
    e: list({ type: "integer" }, { default: [2n ** 62n] }),
    f: { type: "integer", enum: [-1, 2n ** 62n] },
  }),
  "unions and junctors": withSpec({
    a: INT_OR_STRING,
    b: { ...INT_OR_STRING, anyOf: TYPES, nullable: true, default: "5%" },
    c: { ...INT_OR_STRING, allOf: [{ anyOf: TYPES }, { maxLength: 4 }] },
    d: text({ enum: ["a", "b"], anyOf: [{ minLength: 1 }] }),
    e: text({ enum: ["a", null], nullable: true }),
    f: text({ enum: ["a", "a"] }),
    h: list(text({ enum: ["a"], nullable: true }), { default: ["a"] }),
    g: object({ x: text(), y: text() }, { oneOf: [{ required: ["x"] }, { not: { required: ["x"] } }] }),
  }),
  defaults: withSpec({
    a: object({ x: text() }, { ...OPEN, default: { other: 1 } }),
    b: object({ toString: text() }, { default: {} }),
    c: { type: "object", ...OPEN, "x-kubernetes-embedded-resource": true, default: { apiVersion: "v1", kind: "Pod" } },
    d: { type: "object", additionalProperties: list(text({ enum: ["a"] })), default: { k: ["a"] } },
    e: list(object({ x: text({ nullable: true }) }), { default: [{ x: null }, {}] }),
    f: { ...OPEN, default: [1, { a: null }] },
    g: { type: "object", additionalProperties: true, default: {} },
    h: { type: "object", additionalProperties: false },
  }),
  "required out of order": withSpec({ a: text(), b: text(), 2: text() }, { required: ["b", "a", "2", "b", "absent"] }),
  "a root without fields": crdWith({ type: "object", ...OPEN }),
  "a root without a type": crdWith(OPEN),
  "two versions and a webhook": crdWith(undefined, {
    spec: {
      names: { kind: "Kettle", plural: "kettles" },
      conversion: {
        strategy: "Webhook",
        webhook: { conversionReviewVersions: ["v1"], clientConfig: { service: { name: "a", namespace: "b" } } },
      },
      versions: [
        { ...second(object({ spec: object({ old: text() }) })), deprecated: true, deprecationWarning: "use `v1`" },
        {
          ...second(object({ spec: object({ size: { type: "integer" } }) })),
          name: "v1",
          storage: true,
          selectableFields: [{ jsonPath: ".spec.size" }],
          subresources: { scale: { specReplicasPath: ".spec.size", statusReplicasPath: ".status.size" } },
          additionalPrinterColumns: [{ jsonPath: ".spec.size", name: "Size", type: "integer", priority: 1 }],
        },
      ],
    },
  }),
};
