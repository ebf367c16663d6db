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

  test.each([
    [40, 0],
    [40.1, 1],
  ])("a minimum of %d gives %d problems at 40 percent", async (minimum, count) => {
    const { problems } = await run({ "suite.yaml": widgetSuite({ onCreate }) }, { coverage: { minimum } });
    expect(problems).toHaveLength(count);
  });
});
