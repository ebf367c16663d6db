import { createValidator } from "../index.js";
import {
  atLeastOneOf,
  atMostOneOf,
  conditions,
  discriminatedUnion,
  dnsLabel,
  dnsSubdomain,
  duration,
  embeddedMetadata,
  embeddedResource,
  enumOf,
  exactlyOneOf,
  gated,
  immutable,
  labelSelector,
  nullable,
  quantity,
  requiredOnceSet,
  Type,
} from "../schema/index.js";
import { machineConfigurationCrds } from "../types/index.js";
import { CrdRefusedError, generateCrd, generateVariants } from "./index.js";
import { widgetWith } from "./widget.fixture.js";

const text = Type.String({ maxLength: 20 });
const optional = Type.Optional(text);
const widget = (spec) => ({ apiVersion: "example.com/v1", kind: "Widget", metadata: { name: "w" }, spec });

/** The messages for writing `spec`, over `old` if there is one. */
function errorsOf(schema, spec, { old, ...selection } = {}) {
  const validator = createValidator(generateCrd(widgetWith(schema), selection), { fieldValidation: "Strict" });
  const result = old ? validator.update(widget(old), widget(spec)) : validator.create(widget(spec));
  return result.ok ? "" : result.message;
}

const fields = Type.Object({ a: optional, "b-c": optional, namespace: gated("A", optional) });
const group = ["a", "b-c", "namespace"];
const store = discriminatedUnion("type", {
  Disk: Type.Object(
    { path: text, mode: optional },
    { rules: [{ rule: "self.path.startsWith('/')", message: "not absolute" }] },
  ),
  Share: Type.Object({ path: optional, host: text }),
  None: Type.Object({}),
  Cloud: gated("A", Type.Object({ url: text })),
});
const untagged = Type.Union([Type.Object({ a: text }), Type.Object({ b: text, c: optional })]);
const countOrAuto = Type.Union([Type.Integer({ minimum: 1 }), Type.Literal("auto")]);
const upperCaseKeys = Type.Record(Type.String({ pattern: "^[A-Z]+$" }), text, { maxProperties: 9 });

it.each([
  [
    exactlyOneOf(fields, group),
    [{ a: "" }, { "b-c": "" }],
    [{}, { a: "", "b-c": "" }],
    "exactly one of a, b-c must be set",
  ],
  [atMostOneOf(fields, group), [{}, { a: "" }], [{ a: "", "b-c": "" }], "at most one of a, b-c may be set"],
  [atLeastOneOf(fields, group, "pick one"), [{ a: "", "b-c": "" }], [{}], "pick one"],
  [
    store,
    [{ type: "None" }, { type: "Share", host: "" }],
    [{ type: "Share" }, { type: "None", host: "" }],
    "host is required when type is Share, and forbidden otherwise",
  ],
  [store, [{ type: "Disk", path: "/" }], [{ type: "Disk" }], "path is required when type is Disk"],
  [
    store,
    [{ type: "Disk", path: "/", mode: "" }],
    [{ type: "None", mode: "" }],
    "mode is allowed only when type is Disk",
  ],
  [store, [{ type: "Share", host: "", path: "x" }], [{ type: "Disk", path: "x" }], "not absolute"],
  [store, [], [{ type: "Cloud" }], 'supported values: "Disk", "Share", "None"'],
  [untagged, [{ a: "" }, { b: "", c: "" }], [{}, { a: "", c: "" }, { a: "", b: "" }], "one of {a}, {b, c?}"],
  [Type.Object({ a: nullable(enumOf(["x"])) }), [{ a: null }, { a: "x" }], [{ a: "y" }], 'supported values: "x"'],
  [
    Type.Union([Type.Object({ a: nullable(text) }), Type.Object({ b: text })]),
    [{ a: null }],
    [{ a: "", b: "" }],
    "one of",
  ],
  [countOrAuto, [3, "auto"], ["many"], "must be auto"],
  [upperCaseKeys, [{ A: "" }], [{ a: "" }], "keys must match ^[A-Z]+$"],
  [quantity(), [2, "500m", "1.5Gi", "1e3"], ["1GB", ""], "should match"],
  [duration(), ["1h30m", "0", "1.5s"], ["1d", "soon"], "should match"],
  [dnsLabel(), ["a-1"], ["a.b", "A"], "should match"],
  [dnsSubdomain(), ["a.b"], ["a..b"], "should match"],
  [labelSelector(), [{ matchLabels: { a: "b" } }], [{ matchExpressions: [{ key: "a" }] }], "operator: Required value"],
  [conditions(), [[]], [[{ type: "Ready" }]], "reason: Required value"],
  [embeddedMetadata(), [{ name: "a", labels: { b: "c" } }], [{ uid: "1" }], 'unknown field "spec.uid"'],
  [
    embeddedResource(),
    [{ apiVersion: "v1", kind: "Pod", spec: { x: 1 } }],
    [{ apiVersion: "v1" }],
    "spec.kind: Required value",
  ],
])("schema %# installs, accepts %j", (schema, accepted, refused, message) => {
  for (const spec of accepted) expect(errorsOf(schema, spec)).toBe("");
  for (const spec of refused) expect(errorsOf(schema, spec)).toContain(message);
});

it("takes gated fields into groups and unions", () => {
  expect(errorsOf(exactlyOneOf(fields, group), { namespace: "" }, { featureSet: "Preview" })).toBe("");
  expect(errorsOf(store, { type: "Cloud" }, { featureGates: { A: true } })).toContain("url is required");
});

it("holds updates to immutable and requiredOnceSet", () => {
  const schema = Type.Object({ id: Type.Optional(requiredOnceSet(immutable(text))) });
  expect(errorsOf(schema, { id: "a" }, { old: {} })).toBe("");
  expect(errorsOf(schema, { id: "b" }, { old: { id: "a" } })).toMatch(/spec\.id: .*is immutable/);
  expect(errorsOf(schema, {}, { old: { id: "a" } })).toMatch(/spec\.id: .*cannot be removed once set/);
});

it("refuses a rule that names a field which Omit removed", () => {
  const whole = Type.Object({ a: text, b: text }, { rules: [{ rule: "self.a != self.b" }] });
  const generate = () => generateVariants(widgetWith(Type.Omit(whole, ["b"])));
  expect(generate).toThrow(CrdRefusedError);
  expect(generate).toThrow(/undefined field 'b'.*Pick or Omit/s);
  expect(generateVariants(widgetWith(Type.Omit(whole, ["b"], { rules: [] })))).toHaveLength(1);
});

it("names the unbounded fields of a rule that costs too much", () => {
  const names = Type.Array(Type.String(), { rules: [{ rule: "self.all(a, self.exists_one(b, a == b))" }] });
  expect(() => generateCrd(widgetWith(Type.Object({ names })))).toThrow(/hint: .*maxItems on spec\.names/);
});

it.each([
  [{ featureGates: { C: true } }, 'unknown feature gate "C": use one of A, B'],
  [{ featureSet: "Beta" }, 'unknown feature set "Beta": use one of Stable, Preview'],
  [{ clusterProfile: "Edge" }, 'unknown cluster profile "Edge"'],
  [{ featureSet: "Preview", featureGates: { A: false } }, 'Widget: the CRD exists only under the gate "A"'],
])("refuses the selection %j", (selection, message) => {
  expect(() => generateCrd(widgetWith(text, { gate: "A" }), selection)).toThrow(message);
});

it.each(machineConfigurationCrds)("$kind installs on the oldest server with every gate on", (definition) => {
  const manifest = generateCrd(definition, { featureSet: "CustomNoUpgrade", kubeVersion: "1.32" });
  expect(manifest.metadata.name).toBe(`${definition.plural}.machineconfiguration.openshift.io`);
});
