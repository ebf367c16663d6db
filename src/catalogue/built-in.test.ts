import { defineCrd, gated, Type } from "../schema/index.js";
import { machineConfigurationCrds } from "../types/index.js";
import { builtInCrd, builtInKinds, dataOf } from "./built-in.js";
import { builtInDataOf } from "./built-in-definitions.js";

test("data/built-in is what the definitions give: run `npm run gen-crds` after changing them", () => {
  const written = Object.fromEntries(builtInKinds().map((kind) => [kind, dataOf(kind)]));
  expect(written).toEqual(Object.fromEntries(machineConfigurationCrds.map((crd) => [crd.kind, builtInDataOf(crd)])));
});

test("a gate decides on its field, whatever the other gates are", () => {
  const hasField = (...gates) =>
    JSON.stringify(builtInCrd("MachineConfigNode", new Set(gates))).includes("configImage");
  expect(hasField("ImageModeStatusReporting")).toBe(true);
  expect(hasField("OSStreams", "NoRegistryClusterInstall")).toBe(false);
  expect(builtInCrd("../../package", new Set())).toBeUndefined();
});

test("the data grows with the gates that a kind names, also behind another gate", () => {
  const outer = gated("Outer", Type.Object({ inner: gated("Inner", Type.String()) }));
  const { gates, manifests, byState } = builtInDataOf(
    defineCrd({
      group: "example.com",
      kind: "Kiln",
      plural: "kilns",
      scope: "Cluster",
      features: { gates: ["Unused", "Inner", "Outer"], featureSets: { Default: [] } },
      versions: { v1: { schema: Type.Object({ outer }) } },
    }),
  );
  expect(gates.toSorted()).toEqual(["Inner", "Outer"]);
  expect(byState).toHaveLength(4);
  expect(manifests).toHaveLength(3);
});
