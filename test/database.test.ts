import { createValidator } from "crdbox";
import { generateCrd } from "crdbox/crdgen";
import { startApiServer } from "crdbox/server";
import { checkRoundTrips, describeSuites } from "crdbox/testing";
import { databaseCrd } from "../examples/database/database.js";
import { writeReference } from "../src/commands/docs/index.js";
import { generateFolder } from "../src/commands/gen/generate-folder.js";
import { readYamlFile } from "../src/yaml/index.js";

describeSuites("examples/database/tests", { describe, it, crds: databaseCrd });

it("the example's committed manifest is up to date, and passes lint", () => {
  const sources = [{ file: "examples/database/database.ts", definitions: [databaseCrd] }];
  const generation = generateFolder(sources, { out: "examples/database/manifests", check: true, lint: true });
  expect(generation).toMatchObject({ paths: [expect.any(String)], changes: [], lint: [] });
});

it("so is its reference", async () => {
  const options = { out: "examples/database/reference", format: "markdown", check: true };
  const { paths, changes } = await writeReference(["examples/database/manifests"], options);
  expect(paths).toHaveLength(2);
  expect(changes).toEqual([]);
});

it("its versions convert without loss", () => {
  expect(checkRoundTrips(databaseCrd, { count: 5 })).toMatchObject({ checked: 10, message: "" });
});

it("an object stored in the old version is updated in the new one", () => {
  const [{ value: old }] = readYamlFile("examples/database/orders.yaml");
  const { size, ...spec } = old.spec;
  const validator = createValidator(generateCrd(databaseCrd));
  const generationWith = (replicas) =>
    validator.update(old, { ...old, apiVersion: "example.com/v1", spec: { ...spec, replicas } }).object.metadata
      .generation;
  expect([generationWith(size), generationWith(size + 1)]).toEqual([1, 2]);
});

it("the in-memory server converts with the definition's functions", async () => {
  const { url, stop } = await startApiServer({ crds: [databaseCrd] });
  const path = (version) => `${url}/apis/example.com/${version}/namespaces/default/databases`;
  try {
    const body = JSON.stringify(readYamlFile("examples/database/orders.yaml")[0].value);
    await fetch(path("v1alpha1"), { method: "POST", headers: { "content-type": "application/json" }, body });
    const { items } = await (await fetch(path("v1"))).json();
    expect(items.map(({ spec }) => [spec.size, spec.replicas])).toEqual([[undefined, 3]]);
  } finally {
    await stop();
  }
});
