import { join } from "node:path";
import { lamp, lampWith } from "./crdgen/lamp.fixture.js";
import { defineCrd, defineFeatures, gated, Type } from "./schema/index.js";
import { scratchFolders, widget, widgetCrd, widgetSuite } from "./suites/widgets.fixture.js";
import { describeSuites } from "./testing.js";

const scratch = scratchFolders();
afterAll(scratch.remove);

/** What describeSuites declares, by full name. */
function declared(folder, options) {
  const tests = new Map();
  const names = [];
  describeSuites(folder, {
    describe(name, body) {
      names.push(name);
      body();
      names.pop();
    },
    it: (name, body) => tests.set([...names, name].join(" > "), body),
    ...options,
  });
  return tests;
}

test("declares a test for each case, which fails with the case's place", async () => {
  const onCreate = [
    { name: "good", initial: widget({ size: 1, colour: "red" }) },
    { name: "bad", initial: widget({ size: 0 }) },
  ];
  const folder = scratch.write({
    "a.yaml": { name: "Widget", ...widgetSuite({ onCreate }) },
    "crds/w.yaml": widgetCrd(),
  });
  const tests = declared(folder, { crds: join(folder, "crds") });
  expect([...tests.keys()]).toEqual([
    "Widget (a.yaml) > w.yaml > create: good",
    "Widget (a.yaml) > w.yaml > create: bad",
  ]);
  const [good, bad] = tests.values();
  await expect(good()).resolves.toBeUndefined();
  await expect(bad()).rejects.toThrow(/a.yaml:\d+: bad\nvariant: .*w.yaml\nthe create was rejected/);
});

test("takes a manifest as an object", async () => {
  const [only] = declared(scratch.write({ "a.yaml": widgetSuite() }), { crds: widgetCrd() }).values();
  await expect(only()).resolves.toBeUndefined();
});

test("throws rather than declare nothing", () => {
  const onWarning = jest.fn();
  expect(() => declared(scratch.write({ "a.yaml": widgetSuite() }), { onWarning })).toThrow("no runs");
  expect(onWarning.mock.calls).toEqual([[expect.stringMatching(/a.yaml:1: warning: .*built-in definitions/)]]);
});

test("a suite that never ran beside a good one is a failing test", async () => {
  const folder = scratch.write({ "a.yaml": widgetSuite(), "b.yaml": { ...widgetSuite(), crdName: "other" } });
  const tests = declared(folder, { crds: widgetCrd(), onWarning() {} });
  await expect(tests.get("every suite runs")()).rejects.toThrow(/b.yaml:1: .*no manifest of other/);
});

describe("across versions", () => {
  const outcomeOf = (crds, testCase) => {
    const suite = { crdName: "lamps.example.com", tests: { onCreate: [{ name: "converts", ...testCase }] } };
    return [...declared(scratch.write({ "a.yaml": suite }), { crds }).values()][0]();
  };
  const initial = JSON.stringify(lamp("v1", { watts: 5 }));

  test("what is expected in another version is read through the converters", async () => {
    const expecting = (spec) => outcomeOf(lampWith(), { initial, expected: JSON.stringify(lamp("v3", spec)) });
    await expect(expecting({ load: 5 })).resolves.toBeUndefined();
    await expect(expecting({ load: 6 })).rejects.toThrow("+   load: 5");
  });

  test("without a converter, only a case that needs none can pass", async () => {
    const crds = lampWith({ converters: undefined });
    await expect(outcomeOf(crds, { initial })).rejects.toThrow(
      "could not convert between v1 and the storage version v2",
    );
    await expect(outcomeOf(crds, { initial: JSON.stringify(lamp("v2", { power: 5 })) })).resolves.toBeUndefined();
  });
});

describe("with a definition", () => {
  const optional = (gate) => Type.Optional(gated(gate, Type.String()));
  const crds = defineCrd({
    group: "example.test",
    kind: "Widget",
    plural: "widgets",
    scope: "Namespaced",
    features: defineFeatures({ gates: ["A", "B"], featureSets: { Default: ["A"], Preview: ["A", "B"] } }),
    versions: { v1: { schema: Type.Object({ spec: Type.Object({ a: optional("A"), b: optional("B") }) }) } },
  });
  const withGates = (featureGates, kept) => {
    const onCreate = [{ name: "keeps", initial: widget({ a: "1", b: "2" }), expected: widget(kept) }];
    return declared(scratch.write({ "a.yaml": { ...widgetSuite({ onCreate }), featureGates } }), { crds });
  };

  test.each([
    [["B"], "widgets-Preview.yaml", { a: "1", b: "2" }],
    [["-B"], "widgets-Default.yaml", { a: "1" }],
    [["-A", "B"], "widgets.example.test with -A, B", { b: "2" }],
  ])("the gates %j run against %s", async (gates, variant, kept) => {
    const tests = withGates(gates, kept);
    expect([...tests.keys()]).toEqual([expect.stringContaining(variant)]);
    await expect([...tests.values()][0]()).resolves.toBeUndefined();
  });

  test("an unknown gate is an error", () => {
    expect(() => withGates(["Missing"], {})).toThrow(/a.yaml:\d+: unknown feature gate "Missing"/);
  });
});
