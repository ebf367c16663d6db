import { join } from "node:path";
import {
  OUTCOMES,
  outcomeFiles,
  SPEC_POINTER,
  scratchFolders,
  widget,
  widgetCrd,
  widgetSuite,
  widgetVersion,
} from "../../suites/widgets.fixture.js";
import { testPaths } from "./index.js";

const scratch = scratchFolders();
afterAll(scratch.remove);

function run(files, options = {}) {
  const folder = scratch.write({ "crd.yaml": widgetCrd(), ...files });
  return testPaths([folder], { crdPaths: [join(folder, "crd.yaml")], kubeVersions: ["1.34"], warn() {}, ...options });
}

const failuresOf = ({ results }) => results.map(({ failure }) => failure);

describe("outcomes", () => {
  const report = run(outcomeFiles);
  const cases = [...OUTCOMES.onCreate, ...OUTCOMES.onUpdate].map(([failure, { name }]) => [name, failure]);

  test.each(cases)("a case that %s", async (name, failure) => {
    const result = (await report).results.find(({ run }) => run.testCase.name === name);
    expect(result.failure).toEqual(failure === null ? undefined : expect.stringContaining(failure));
  });
});

test("a suite's version is served even if the manifest does not serve it", async () => {
  const crd = widgetCrd({}, [widgetVersion("v2"), { ...widgetVersion("v1"), served: false, storage: false }]);
  const report = await run({ "crd.yaml": crd, "a.yaml": { ...widgetSuite(), version: "v1" }, "b.yaml": widgetSuite() });
  expect(failuresOf(report)).toEqual([undefined, expect.stringContaining("under test serves example.test/v2")]);
});

test.each([
  [{ "x-kubernetes-validations": [{ rule: "self.nope" }] }, /the rule "self.nope" does not compile/],
  [{ pattern: "(" }, /the pattern "\(" does not compile/],
])("%j on a field that no case sets fails the runs", async (keywords, failure) => {
  const version = widgetVersion();
  Object.assign(version.schema.openAPIV3Schema.properties.spec.properties.serial, keywords);
  const report = await run({ "crd.yaml": widgetCrd({}, [version]), "suite.yaml": widgetSuite() });
  expect(failuresOf(report)).toEqual([expect.stringMatching(failure)]);
});

test("without the subresource, the status is written with the object", async () => {
  const updated = widget({ size: 1, colour: "red" }, { status: { ready: 1 } });
  const onUpdate = [
    { name: "a", initial: updated, updated },
    { name: "b", initial: updated, updated, expectedStatusError: "x" },
  ];
  const crd = widgetCrd({}, [{ ...widgetVersion(), subresources: {} }]);
  const report = await run({ "crd.yaml": crd, "suite.yaml": widgetSuite({ onUpdate }) });
  expect(failuresOf(report)).toEqual([undefined, expect.stringContaining("no status subresource")]);
});

test("a run that fails only on this version names those that pass it", async () => {
  const status = `${SPEC_POINTER.replace(/spec$/, "status")}/properties/ready/maximum`;
  const spec = { size: 1, colour: "red" };
  const ratchets = {
    name: "ratchets the status",
    initialCRDPatches: [{ op: "remove", path: status }],
    initial: widget(spec, { status: { ready: 6 } }),
    updated: widget(spec, { status: { ready: 6, note: "new" } }),
  };
  const suite = widgetSuite({ onUpdate: [ratchets, { ...ratchets, expectedError: "never" }] });
  const [hinted, hopeless] = failuresOf(await run({ "suite.yaml": suite }, { kubeVersions: ["1.32"] }));
  expect(hinted).toMatch(/\nhint: it passes with --kube-version 1.33 or 1.34 or 1.35 or 1.36$/);
  expect(hopeless).not.toContain("hint");
});

describe("on several versions", () => {
  const changing = (expectedError) => ({
    name: "changes",
    initial: widget({ size: 1, serial: "a" }),
    updated: widget({ size: 1, serial: "b" }),
    expectedError,
  });
  const resultOf = async (expectedError, kubeVersions) =>
    (await run({ "a.yaml": widgetSuite({ onUpdate: [changing(expectedError)] }) }, { kubeVersions })).results;

  test("a failure that all share stands once, as it does for one", async () => {
    const [one, several] = [await resultOf("never", ["1.33"]), await resultOf("never", ["1.33", "1.34"])];
    expect(several.map(({ failure, kubeVersions }) => [failure, kubeVersions])).toEqual([[one[0].failure, undefined]]);
  });

  test("any other names its versions", async () => {
    const [{ failure, kubeVersions }] = await resultOf('"string": is fixed', ["1.34", "1.35", "1.36"]);
    expect(failure).toMatch(/^on 1.35, 1.36: the update was rejected with another error\n/);
    expect(kubeVersions).toEqual(["1.35", "1.36"]);
  });

  test.each([
    ['spec.serial: Invalid value: "string": is fixed', "1.35", "1.32 or 1.33 or 1.34"],
    ['Invalid value: "b": is fixed', "1.34", "1.35 or 1.36"],
  ])("%s on %s gets an expectation that holds on all", async (wanted, version, passing) => {
    const [{ failure }] = await resultOf(wanted, [version]);
    expect(failure.split("\n").slice(-3)).toEqual([
      `hint: it passes with --kube-version ${passing}`,
      expect.stringMatching(/^hint: from 1.35, a rule's error/),
      '  expectedError: "is fixed"',
    ]);
  });
});

describe("beside a good suite", () => {
  const { onCreate } = widgetSuite().tests;
  test.each([
    ["a misspelt crdName", { ...widgetSuite(), crdName: "widget.example.test" }, 'did you mean "widgets.example.test"'],
    ["a misspelt onCreate", widgetSuite({ oncreate: onCreate }), 'did you mean "onCreate"'],
    ["a misspelt onUpdate", widgetSuite({ onCreate, onUpdates: onCreate }), 'did you mean "onUpdate"'],
    ["a misspelt key for the CRD", { crdname: "a", tests: { oncreate: onCreate } }, "a suite needs both"],
    ["a misspelt key for the tests", { crdName: "a", test: { onCreate } }, "a suite needs both"],
    ["a suite with no case", widgetSuite({}), "has no cases"],
  ])("%s is no pass", async (_, suite, message) => {
    const warn = jest.fn();
    const { problems } = await run({ "good.yaml": widgetSuite(), "bad.yaml": suite }, { warn });
    expect(problems).toEqual([expect.stringMatching(/bad.yaml has a suite or cases that never ran/)]);
    expect(warn).toHaveBeenCalledWith(expect.objectContaining({ message: expect.stringContaining(message) }));
  });

  test("one that its gates rule out is no fault", async () => {
    const crd = widgetCrd({ "release.openshift.io/feature-set": "CustomNoUpgrade" });
    const report = await run({
      "crd.yaml": crd,
      "a.yaml": widgetSuite(),
      "b.yaml": { ...widgetSuite(), featureGates: ["-A"] },
    });
    expect([report.results.length, report.problems]).toEqual([1, []]);
  });
});

test("leaves out what is excluded, and warns of an exclusion that matches nothing", async () => {
  const folder = scratch.write({ "crd.yaml": widgetCrd(), "a.yaml": widgetSuite(), "old/b.yaml": widgetSuite({}) });
  const warn = jest.fn();
  const exclude = [join(folder, "old"), "nowhere"];
  const { problems } = await testPaths([folder], { crdPaths: [folder], exclude, kubeVersions: ["1.34"], warn });
  expect([problems, warn.mock.calls]).toEqual([[], [[{ file: "nowhere", message: "--exclude matched nothing" }]]]);
});

test("says when a server would refuse the CRD, though its cases pass", async () => {
  const version = widgetVersion();
  version.schema.openAPIV3Schema.properties.status.properties.ready.default = 6;
  const report = await run({
    "crd.yaml": widgetCrd({}, [version]),
    "a.yaml": widgetSuite({ onCreate: [{ name: "a", initial: widget({ size: 1 }), accepted: true }] }),
  });
  expect(failuresOf(report)).toEqual([undefined]);
  expect(report.problems).toEqual([expect.stringMatching(/crd.yaml:\d+: a server would refuse the CRD .*default/)]);
});

test("grep selects by the name of a case or of its suite, and no runs is a problem", async () => {
  const files = { ...outcomeFiles, "other.yaml": { ...widgetSuite(), name: "ratchet basics" } };
  const { results } = await run(files, { grep: /^ratchet/ });
  expect(results.map(({ run }) => run.testCase.name)).toEqual(["minimal", "ratchets"]);
  expect((await run(files, { grep: /^none/ })).problems).toEqual(["no runs: no case matches --grep"]);
  expect((await run({})).problems).toEqual([expect.stringContaining("no runs")]);
});

describe("coverage", () => {
  const counts = ({ coverage }) =>
    coverage.map((entry) => `${entry.path} ${entry.keyword} ${entry.passed}/${entry.rejected}`);
  const onCreate = [
    { name: "passes", initial: widget({ size: 1, colour: "red", serial: "a" }) },
    { name: "is too small", initial: widget({ size: 0 }), expectedError: "size" },
    { name: "has no size", initial: widget({}), expectedError: "size" },
  ];

  test("counts passes and rejections, and no transition rule on a create", async () => {
    expect(counts(await run({ "suite.yaml": widgetSuite({ onCreate }) }, { coverage: {} }))).toEqual([
      "spec.colour enum 3/0",
      "spec.serial rule 0/0",
      "spec.size required 2/1",
      "spec.size minimum 1/1",
      "status.ready maximum 0/0",
    ]);
  });

  test("does not count a ratcheted failure as a rejection", async () => {
    const onUpdate = OUTCOMES.onUpdate.map(([, testCase]) => testCase).filter(({ name }) => name === "ratchets");
    const report = await run({ "suite.yaml": widgetSuite({ onUpdate }) }, { coverage: { keywords: ["minimum"] } });
    expect(counts(report)).toEqual(["spec.size minimum 0/0"]);
  });

  test("a minimum is not met where there is nothing to cover", async () => {
    const { problems } = await run({ "a.yaml": widgetSuite() }, { coverage: { keywords: ["pattern"], minimum: 0 } });
    expect(problems).toEqual([expect.stringContaining("no constraint to cover")]);
  });

  test("leaves out paths, and warns of one that holds nothing", async () => {
    const warn = jest.fn();
    const report = await run(
      { "a.yaml": widgetSuite() },
      { coverage: { skipPaths: [".status", "spec.size", "spec.col"] }, warn },
    );
    expect(report.coverage.map(({ path }) => path)).toEqual(["spec.colour", "spec.serial"]);
    expect(warn.mock.calls).toEqual([[{ file: "spec.col", message: "--skip-path matched no constraint" }]]);
  });

  test("leaves out Kubernetes' own types, but not what the author adds to them", async () => {
    const string = { type: "string" };
    const properties = { key: string, name: string, optional: { type: "boolean" } };
    const theirs = { type: "object", required: ["key"], properties, "x-kubernetes-map-type": "atomic" };
    const version = widgetVersion();
    const secret = { ...theirs, "x-kubernetes-validations": [{ rule: "has(self.name)" }] };
    version.schema.openAPIV3Schema.properties = { secret };
    const files = { "crd.yaml": widgetCrd({}, [version]), "a.yaml": widgetSuite() };
    const paths = async (coverage) => (await run(files, { coverage })).coverage.map(({ path }) => path);
    expect([await paths({}), await paths({ skipKubernetesTypes: true })]).toEqual([
      ["secret", "secret.key"],
      ["secret"],
    ]);
  });

  test.each([
    [40, 0],
    [40.1, 1],
  ])("a minimum of %d gives %d problems at 40 percent", async (minimum, count) => {
    const { problems } = await run({ "suite.yaml": widgetSuite({ onCreate }) }, { coverage: { minimum } });
    expect(problems).toHaveLength(count);
  });
});
