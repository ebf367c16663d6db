import { basename, join } from "node:path";
import { findCrdsSync } from "../catalogue/index.js";
import { planRuns } from "./plan.js";
import { readSuites } from "./suite-files.js";
import { scratchFolders, widgetCrd, widgetSuite } from "./widgets.fixture.js";

const scratch = scratchFolders();
afterAll(scratch.remove);

const MANIFESTS = "api/v1/zz_generated.crd-manifests";

function annotations(featureSet, ...profiles) {
  const included = profiles.map((profile) => [`include.release.openshift.io/${profile}`, "true"]);
  return { ...Object.fromEntries(included), ...(featureSet && { "release.openshift.io/feature-set": featureSet }) };
}

function gateFile(featureSet, profile, isOn) {
  const featureGates = [{ [isOn ? "enabled" : "disabled"]: [{ name: "Shiny" }] }];
  return { kind: "FeatureGate", metadata: { annotations: annotations(featureSet, profile) }, status: { featureGates } };
}

const LAYOUT = {
  "payload-manifests/featuregates/1.yaml": gateFile("Default", "cloud", false),
  "payload-manifests/featuregates/2.yaml": gateFile("Default", "metal", true),
  "payload-manifests/featuregates/3.yaml": gateFile("Preview", "cloud", true),
  [`${MANIFESTS}/both.yaml`]: widgetCrd(annotations("", "metal", "cloud")),
  [`${MANIFESTS}/custom.yaml`]: widgetCrd(annotations("CustomNoUpgrade,Default", "cloud")),
  [`${MANIFESTS}/metal.yaml`]: widgetCrd(annotations("Default", "metal")),
  [`${MANIFESTS}/preview.yaml`]: widgetCrd(annotations("Preview", "cloud")),
  [`${MANIFESTS}/unrelated.yaml`]: "kind: CustomResourceDefinition\nbroken: [",
  "plain/plain.yaml": widgetCrd(),
};

function plan(suite, { crd, files } = {}) {
  const root = scratch.write({
    ...LAYOUT,
    ...files,
    "api/v1/tests/widgets/suite.yaml": { ...widgetSuite(), ...suite },
  });
  const warnings = [];
  const warn = ({ message }) => warnings.push(message);
  const crds = crd && findCrdsSync([join(root, crd)]);
  const { runs } = planRuns(readSuites([root], warn), { crds, warn });
  return { variants: runs.map(({ variant }) => basename(variant.file, ".yaml")), warnings };
}

test.each([
  [[], ["both", "custom", "metal", "preview"]],
  [["Shiny"], ["custom", "metal", "preview"]],
  [["-Shiny"], ["both"]],
])("the gates %j select %j, by each manifest's first profile", (featureGates, variants) => {
  expect(plan({ featureGates })).toEqual({ variants, warnings: [] });
});

test("given manifests replace those beside the suite, and one without a profile fits any gates", () => {
  expect(plan({ featureGates: ["Shiny"] }, { crd: "plain" }).variants).toEqual(["plain"]);
});

test("a suite that nothing fits warns and makes no runs", () => {
  expect(plan({ featureGates: ["-Shiny"] }, { crd: `${MANIFESTS}/metal.yaml` })).toEqual({
    variants: [],
    warnings: ["no runs: no manifest of widgets.example.test has the gates -Shiny"],
  });
  expect(plan({ crdName: "gadgets.example.test" }).warnings).toEqual([expect.stringContaining("is in ")]);
});

test.each([
  [{ featureGates: ["Shine"] }, {}, /suite.yaml:\d+: unknown feature gate "Shine".*did you mean "Shiny"/],
  [{ version: "v9" }, {}, /suite.yaml:\d+: .*has no version v9, only v1/],
  [
    { featureGates: ["Shiny"] },
    { "payload-manifests/featuregates/3.yaml": "" },
    /preview.yaml: found no gates for Preview/,
  ],
  [
    { featureGates: ["Shiny"] },
    { "payload-manifests/featuregates/3.yaml": "kind: FeatureGate" },
    /3.yaml:1: malformed/,
  ],
  [{}, { [`${MANIFESTS}/metal.yaml`]: { ...widgetCrd(), spec: null } }, /metal.yaml:1: the CRD needs/],
])("refuses %j with %j", (suite, files, message) => {
  expect(() => plan(suite, { files })).toThrow(message);
});
