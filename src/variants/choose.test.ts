import { chooseVariants, selectionWithin } from "./choose.js";
import { OPENSHIFT_ANNOTATIONS } from "./clusters.js";

const { SelfManagedHA, Hypershift } = OPENSHIFT_ANNOTATIONS.profiles;
const chosen = (variants, selection) => chooseVariants(variants, selection).map(({ file }) => file);

describe("by annotations", () => {
  const variants = [
    { file: "all", annotations: { [SelfManagedHA]: "true", [Hypershift]: "true" } },
    { file: "preview", annotations: { [SelfManagedHA]: "true", "example.com/feature-set": "Preview, Beta" } },
    { file: "edge", annotations: { "include.release.openshift.io/far-edge": "true", [Hypershift]: "false" } },
  ];

  test.each([
    [{}, ["all"]],
    [{ featureSet: "Beta" }, ["preview"]],
    [{ featureSet: "Beta", clusterProfile: "Hypershift" }, ["all"]],
    [{ clusterProfile: "ibm-cloud-managed" }, ["all"]],
    [{ clusterProfile: "FarEdge" }, ["edge"]],
    [{ clusterProfile: "Moon" }, []],
  ])("%j gets %j", (selection, files) => {
    expect(chosen(variants, selection)).toEqual(files);
  });

  test("a profile may have any key", () => {
    const own = ["core", "edge"].map((file) => ({ file, annotations: { [`example.com/${file}`]: "true" } }));
    expect(chosen(own, { clusterProfile: "Edge" })).toEqual(["edge"]);
    expect(chosen(own, {})).toEqual(["core", "edge"]);
  });
});

test("a variant may name its gates", () => {
  const variants = [{ file: "plain" }, { file: "gated", annotations: { "release.openshift.io/feature-gate": "A,-B" } }];
  expect(chosen(variants, {})).toEqual(["plain"]);
  expect(chosen(variants, { featureGates: { A: true } })).toEqual(["gated"]);
  expect(chosen(variants, { featureGates: { A: true, B: true } })).toEqual(["plain"]);
});

test("without annotations, the names that gen gives to files decide", () => {
  const variants = ["Core", "Edge-Stable", "Edge-Preview"].map((ending) => ({ file: `crds/queues-${ending}.yaml` }));
  expect(chosen(variants, { clusterProfile: "Edge", featureSet: "Stable" })).toEqual(["crds/queues-Edge-Stable.yaml"]);
  expect(chosen(variants, { clusterProfile: "Core", featureSet: "Stable" })).toEqual(["crds/queues-Core.yaml"]);
  expect(chosen(variants, {})).toHaveLength(3);
});

test("a table takes the names that it knows", () => {
  const table = {
    gates: ["A"],
    featureSets: { Stable: [] },
    profiles: ["Hypershift"],
    annotations: OPENSHIFT_ANNOTATIONS,
  };
  const selection = { featureSet: "OKD", clusterProfile: "ibm-cloud-managed", featureGates: { A: true, B: true } };
  expect(selectionWithin(table, selection)).toEqual({ clusterProfile: "Hypershift", featureGates: { A: true } });
});
