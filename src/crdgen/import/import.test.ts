import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { stringifyYaml } from "../../yaml/index.js";
import { crdWith, object, text, withSpec } from "../crds.fixture.js";
import { importCrds } from "./index.js";
import { readSources } from "./sources.js";

let folder = "";
let out = "";

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "crdbox-"));
  out = join(folder, "out");
});

afterEach(() => rmSync(folder, { recursive: true }));

async function importFiles(files, options = {}) {
  for (const [name, documents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), [documents].flat().map(stringifyYaml).join("---\n"));
  }
  return importCrds(await readSources([folder]), { out, ...options });
}

const kettle = withSpec({ a: text() });
const named = (name) => crdWith(object({ a: text() }), { metadata: { name } });

test("variants of one CRD get a module and a manifest name each", async () => {
  await importFiles({ "stable/crd.yaml": kettle, "beta/crd.yaml": [withSpec({ b: text() }), withSpec({ c: text() })] });
  expect(readdirSync(out).sort()).toEqual([
    "kettles.example.com-beta-2.ts",
    "kettles.example.com-beta.ts",
    "kettles.example.com-stable.ts",
  ]);
  expect(readFileSync(join(out, "kettles.example.com-beta.ts"), "utf8")).toContain(
    'fileName: "kettles.example.com-beta.yaml"',
  );
});

test("a name cannot leave the folder or clash with another", async () => {
  await importFiles({ "crds.yaml": ["../up", "/root", "a\\b", "A/b", "x".repeat(300)].map(named) });
  expect(readdirSync(folder).sort()).toEqual(["crds.yaml", "out"]);
  expect(readdirSync(out).sort()).toEqual(["A_b-2.ts", "__up.ts", "_root.ts", "a_b.ts", `${"x".repeat(160)}.ts`]);
});

test("an edited module is replaced only with force, and until then nothing is written", async () => {
  const [{ path }] = await importFiles({ "b.yaml": kettle });
  expect(await importFiles({})).toMatchObject([{ written: false }]);

  writeFileSync(path, "// mine");
  await expect(importFiles({ "a.yaml": named("pots.example.com") })).rejects.toThrow(
    `${path}: exists with other content`,
  );
  expect(readdirSync(out)).toEqual(["kettles.example.com.ts"]);
  expect(readFileSync(path, "utf8")).toBe("// mine");

  expect(await importFiles({}, { force: true })).toMatchObject([{ written: true }, { written: true }]);
  expect(readFileSync(path, "utf8")).toContain("defineCrd");
});

test("one malformed CRD stops all, and is named with its line", async () => {
  const broken = { ...kettle, spec: { ...kettle.spec, group: 3 } };
  await expect(importFiles({ "a.yaml": kettle, "b.yaml": broken })).rejects.toThrow(/b\.yaml:6:3: spec\.group: /);
  expect(existsSync(out)).toBe(false);
});

test("a CRD that the server would refuse is imported with a warning", async () => {
  const [{ written, warnings }] = await importFiles({ "a.yaml": withSpec({ a: text({ pattern: "(" }) }) });
  expect(written).toBe(true);
  expect(warnings).toEqual([expect.objectContaining({ message: expect.stringMatching(/would refuse.*pattern/) })]);
});

test("input without a CRD is refused", async () => {
  await expect(importFiles({ "a.yaml": { apiVersion: "v1", kind: "ConfigMap" } })).rejects.toThrow(
    "no CustomResourceDefinition in",
  );
});
