import { join, relative } from "node:path";
import { folderWith } from "../../files/folder.fixture.js";
import { crd, kiln, outline, resultsOf } from "./kiln.fixture.js";

const partial = kiln("door: Top");
const template = kiln("fuel: {{ .Values.fuel }}");

async function statuses(files: Record<string, string>): Promise<Record<string, string>> {
  const folder = folderWith(files);
  const results = await resultsOf([folder], { crd });
  return Object.fromEntries(results.map(({ file, status }) => [relative(folder, file), status]));
}

test("a chart's templates are skipped, and its plain manifests checked", async () => {
  expect(
    await statuses({
      "chart/Chart.yaml": "apiVersion: v2",
      "chart/templates/kilns/east.yaml": template,
      "chart/templates/plain.yaml": partial,
      "chart/values.yaml": "# none yet\n",
      "templates/east.yaml": template,
    }),
  ).toEqual({
    "chart/Chart.yaml": "skipped",
    "chart/templates/kilns/east.yaml": "skipped",
    "chart/templates/plain.yaml": "invalid",
    "chart/values.yaml": "skipped",
    "templates/east.yaml": "error",
  });
});

test("a kustomize patch is skipped, unless it is also a resource", async () => {
  expect(
    await statuses({
      "both.yaml": partial,
      "kustomization.yaml": "resources: [both.yaml]\npatches:",
      "prod/a.yaml": partial,
      "prod/b.yaml": partial,
      "prod/kustomization.yml": "patches: [{path: a.yaml}, {path: ../both.yaml}]\npatchesStrategicMerge: [./b.yaml]",
    }),
  ).toMatchObject({ "both.yaml": "invalid", "prod/a.yaml": "skipped", "prod/b.yaml": "skipped" });
});

test("a patch that is named is checked", async () => {
  const folder = folderWith({ "kustomization.yaml": "patches: [{path: patch.yaml}]", "patch.yaml": partial });
  const results = await resultsOf([folder, join(folder, "patch.yaml")], { crd });
  expect(outline(results)).toEqual(["skipped", expect.stringMatching(/^invalid/)]);
});

test("JSON with comments is skipped, unless it may be a manifest", async () => {
  expect(
    await statuses({
      "cut.json": '{"a": ',
      "kiln.json": '{\n  // east\n  "apiVersion": "v1"\n}',
      "tsconfig.json": '{\n  // strict\n  "include": []\n}',
    }),
  ).toEqual({ "cut.json": "error", "kiln.json": "error", "tsconfig.json": "skipped" });
});
