import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text, withSpec } from "../crdgen/crds.fixture.js";
import { stringifyYaml } from "../yaml/index.js";
import { diffPaths } from "./diff.js";

const root = mkdtempSync(join(tmpdir(), "crdbox-"));
afterAll(() => rmSync(root, { recursive: true }));

function folderWith(files) {
  const folder = mkdtempSync(join(root, "crds-"));
  for (const [name, value] of Object.entries(files)) writeFileSync(join(folder, name), stringifyYaml(value));
  return folder;
}

const small = withSpec({ a: text() });
const large = withSpec({ a: text(), b: text() });
const configMap = { apiVersion: "v1", kind: "ConfigMap" };
const messages = (changes) => changes.map(({ message }) => message);

test("a CRD is found under any file name, among other documents", () => {
  const before = folderWith({ "one.yaml": large, "other.yaml": configMap });
  expect(messages(diffPaths(before, join(folderWith({ "two.yml": small }), "two.yml")))).toEqual(["field removed"]);
});

test("variants without annotations are paired by file name", () => {
  const before = folderWith({ "stable.yaml": small, "beta.yaml": large });
  expect(diffPaths(before, before)).toEqual([]);
  expect(messages(diffPaths(before, folderWith({ "stable.yaml": large, "beta.yaml": small })))).toEqual([
    "field removed (in beta.yaml)",
    "optional field added (in stable.yaml)",
  ]);
  expect(messages(diffPaths(before, folderWith({ "stable.yaml": small })))).toEqual([
    "field removed (in beta.yaml -> stable.yaml)",
  ]);
});

test("a side without CRDs never passes", () => {
  const crds = folderWith({ "crd.yaml": small });
  const none = folderWith({ "map.yaml": configMap });
  expect(() => diffPaths(none, crds)).toThrow(`${none}: holds no CustomResourceDefinition`);
  expect(() => diffPaths(crds, join(none, "map.yaml"))).toThrow("map.yaml: holds no CustomResourceDefinition");
  expect(diffPaths(crds, none)).toMatchObject([{ breaking: true, message: "CRD removed" }]);
});

test("a malformed CRD is refused with its line", () => {
  const broken = folderWith({ "crd.yaml": { ...small, spec: { ...small.spec, group: [] } } });
  expect(() => diffPaths(broken, broken)).toThrow(/crd\.yaml:6:3: spec\.group: json: cannot unmarshal array/);
});
