import { join } from "node:path";
import { readSuites } from "./suite-files.js";
import { scratchFolders, widgetCrd, widgetSuite } from "./widgets.fixture.js";

const scratch = scratchFolders();
afterAll(scratch.remove);

const HEAD = "crdName: widgets.example.test\ntests:\n  onCreate:\n    - name: first\n";
const INITIAL = "      initial: |\n        kind: Widget\n";

function read(text) {
  const warnings = [];
  const file = join(scratch.write({ "suite.yaml": text }), "suite.yaml");
  const suites = readSuites([file], ({ line, message }) => warnings.push(`${line}: ${message}`));
  return { suites, warnings };
}

test("gives each case its line, and each gate its sign", () => {
  const { suites, warnings } = read(`${HEAD}${INITIAL}    - name: second\n${INITIAL}featureGates: [A, -B]\n`);
  expect(suites[0].cases.map(({ name, line }) => [name, line])).toEqual([
    ["first", 4],
    ["second", 7],
  ]);
  expect(suites[0].gates).toMatchObject([
    { name: "A", enabled: true },
    { name: "B", enabled: false },
  ]);
  expect(warnings).toEqual([]);
});

test.each([
  ["", /:1: malformed suite: the file is empty/],
  ["tests: {}\n", /:1: malformed suite: the document needs the key "crdName"/],
  [HEAD, /:4: malformed suite: tests.onCreate\[0\] needs the key "initial"/],
  ["crdName: a\ntests:\n  onCreate: 5\n", /:3: malformed suite: tests.onCreate must be a list/],
  [`${HEAD}      initial:\n        kind: Widget\n`, /:5: .*initial must be a string that holds YAML/],
  [`${HEAD}${INITIAL}        spec: a: b\n`, /:7: malformed suite: "initial" is not valid YAML/],
  [`${HEAD}      initial: "a: 1\\nb: c: d"\n`, /:5: malformed suite: "initial" is not valid YAML/],
  [`${HEAD}      initial: "- a"\n`, /:5: malformed suite: "initial" must hold an object/],
  [`${HEAD}${INITIAL}        ---\n        kind: Other\n`, /:8: .*more than one document/],
  [`${HEAD}${INITIAL}featureGates: [A, -A]\n`, /:7: .*needs A both on and off/],
])("refuses %j with its file and line", (text, message) => {
  expect(() => read(text)).toThrow(new RegExp(`suite.yaml${message.source}`));
});

describe("with a base", () => {
  const base = "base: {kind: Widget, spec: {size: 1, ports: [{port: 1}]}}\nbases:\n  large: {spec.size: 9}\n";
  const caseOf = (keys) =>
    read(`${base}crdName: a\ntests:\n  onUpdate:\n    - {name: a, ${keys}}\n`).suites[0].cases[0];
  const spec = (changes) => ({ kind: "Widget", spec: { size: 1, ports: [{ port: 1 }], ...changes } });

  test("each object is a change of the one before it", () => {
    expect(caseOf('base: large, initial: "spec: {a: 1}", updated: {spec.a: 2}, expected: {spec.b: 3}')).toMatchObject({
      initial: spec({ size: 9, a: 1 }),
      updated: spec({ size: 9, a: 2 }),
      expected: spec({ size: 9, a: 2, b: 3 }),
    });
  });

  test.each([
    ["{spec.ports: null}", { kind: "Widget", spec: { size: 1 } }],
    ['{"spec.ports[0]": {name: a}, "spec.ports[1].port": 2}', spec({ ports: [{ port: 1, name: "a" }, { port: 2 }] })],
    ["{spec: {ports: []}}", spec({ ports: [] })],
    ["{kind: Other}", { kind: "Other" }],
  ])("%s", (updated, object) => {
    expect(caseOf(`updated: ${updated}`).updated).toEqual(object);
  });

  test.each([
    ["base: larg, updated: {}", /"base" names "larg".*did you mean "large"/],
    ['updated: {"spec.ports[5]": 1}', /the base has no place for spec.ports\[5\]/],
    ['updated: {"spec[": 1}', /"spec\[" is not the path of a field/],
    ["updated: {spec.a: {$repeat: 2}}", /takes a count, with an "item"/],
    ["updated: {spec.a: {$repeat: 9999, item: {$repeat: 9999, item: 1}}}", /more than a request can hold/],
    ["updated: {}, force: true", /"force" needs "method: serverSideApply"/],
    ["updated: {}, method: patch", /method must be one of update, mergePatch/],
    ["updated: {}, method: jsonPatch", /a list of JSON Patch operations/],
    ["updated: {}, accepted: false", /for a rejection, write "expectedError"/],
  ])("refuses %s", (keys, message) => {
    expect(() => caseOf(keys)).toThrow(new RegExp(`suite.yaml:7: .*${message.source}`));
  });
});

test("warns of unknown keys, and of repeated ones, of which the last wins", () => {
  const { suites, warnings } = read(
    `${HEAD}${INITIAL}        kind: Gadget\n      name: last\n      expectedErorr: x\n`,
  );
  expect(suites[0].cases).toMatchObject([{ name: "last", initial: { kind: "Gadget" } }]);
  expect(warnings.sort()).toEqual([
    expect.stringMatching(/^7: .*"kind"/),
    expect.stringMatching(/^8: .*"name"/),
    '9: unknown key "expectedErorr" is ignored (did you mean "expectedError"?)',
  ]);
});

test("warns of an outcome that cannot be checked", () => {
  const { warnings } = read(`${HEAD}${INITIAL}      expected: "{"\n      expectedError: x\n`);
  expect(warnings).toEqual(['7: "expected" is ignored beside "expectedError"']);
});

test("takes only the suites of a folder, and warns of what is nearly one", () => {
  const folder = scratch.write({
    "a/suite.yml": widgetSuite(),
    "crd.yaml": widgetCrd(),
    "template.yaml": "a: {{ .Values }} : [",
    "typo.yaml": { crdname: "a", tests: { onCreate: [] } },
  });
  const warn = jest.fn();
  expect(readSuites([folder], warn).map(({ file }) => file)).toEqual([join(folder, "a/suite.yml")]);
  expect(warn.mock.calls).toMatchObject([[{ file: join(folder, "typo.yaml") }]]);
});

test("refuses a suite in a folder that is not valid YAML", () => {
  const folder = scratch.write({ "suite.yaml": `${HEAD}   broken: [` });
  expect(() => readSuites([folder], jest.fn())).toThrow(/suite.yaml:5/);
});
