import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { generateCrd } from "../../crdgen/generate.js";
import { widgetWith } from "../../crdgen/widget.fixture.js";
import { gated, Type } from "../../schema/index.js";
import { parseYaml } from "../../yaml/index.js";
import { generateFolder } from "./generate-folder.js";

const FILE = "example.com_widgets.yaml";
const plain = widgetWith(Type.String());
const withVariants = widgetWith(Type.Object({ a: gated("A", Type.String()) }));

let out = "";
beforeEach(() => {
  out = mkdtempSync(join(tmpdir(), "crdbox-gen-"));
});
afterEach(() => rmSync(out, { recursive: true }));

const generate = (definitions, options = {}, file = "api/widget.ts") =>
  generateFolder([{ file, definitions }], { out, ...options });
const listing = () => readdirSync(out, { recursive: true }).sort();
const read = (name) => readFileSync(join(out, name), "utf8");

it("writes a manifest that reads back the same, and then has nothing to do", () => {
  generate([plain]);
  expect(parseYaml(read(FILE))[0].value).toEqual(generateCrd(plain));
  writeFileSync(join(out, FILE), `\uFEFF${read(FILE).replaceAll("\n", "\r\n")}`);
  expect(generate([plain, plain]).changes).toEqual([]);
});

it("removes its own stale files, and no others", () => {
  writeFileSync(join(out, "kustomization.yaml"), "resources: []\n");
  generate([widgetWith(Type.String(), { fileName: "other.yaml" })], {}, "other.ts");
  generate([withVariants], { jsonSchema: true });
  expect(JSON.parse(read("json-schema/example.com_widgets-Preview_v1.json")).properties.spec.required).toEqual(["a"]);
  generate([plain]);
  expect(listing()).toEqual([FILE, "json-schema", "kustomization.yaml", "other.yaml"]);
});

it("only compares under check", () => {
  generate([withVariants]);
  const before = listing();
  const { changes } = generate([plain], { check: true });
  expect(changes.map((change) => ["before" in change, "after" in change])).toEqual([
    [false, true],
    [true, false],
    [true, false],
  ]);
  expect(listing()).toEqual(before);
});

it("writes nothing if the server would refuse one CRD", () => {
  const broken = widgetWith(Type.String({ default: "long", maxLength: 1 }), { fileName: "broken.yaml" });
  const { refusals } = generate([plain, broken]);
  expect(refusals.map(({ fileName }) => fileName)).toEqual(["broken.yaml"]);
  expect(listing()).toEqual([]);
});

it.each([
  ["someone's file", (path) => writeFileSync(path, "mine: true\n")],
  ["a folder", (path) => mkdirSync(path)],
  ["a link", (path) => symlinkSync("nowhere", path)],
])("writes nothing if %s is in the way", (_, create) => {
  create(join(out, FILE));
  expect(() => generate([withVariants, plain])).toThrow("crdbox did not write this file");
  expect(listing()).toEqual([FILE]);
});

it("leaves no file behind if one cannot be written", () => {
  symlinkSync("nowhere", join(out, "json-schema"));
  expect(() => generate([plain], { jsonSchema: true })).toThrow("cannot use this folder");
  expect(listing()).toEqual(["json-schema"]);
});

it("refuses two CRDs for one file", () => {
  expect(() => generate([plain, widgetWith(Type.Boolean())])).toThrow(`two different CRDs would be written to ${FILE}`);
});
