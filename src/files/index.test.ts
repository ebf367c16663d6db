import { symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import { folderWith } from "./folder.fixture.js";
import { findYamlFiles, readCrdFiles } from "./index.js";

describe("findYamlFiles", () => {
  const names = [
    "b.YML",
    "a.yaml",
    "sub/c.json",
    "sub/notes.txt",
    "[x].yaml",
    ".git/d.yaml",
    "node_modules/e.yaml",
    "._a.yaml",
  ];
  const folder = folderWith(Object.fromEntries(names.map((name) => [name, ""])));
  symlinkSync(folder, join(folder, "sub/loop"));
  const find = (...paths: string[]) =>
    findYamlFiles(paths.map((path) => join(folder, path))).map(
      ({ path, explicit }) => relative(folder, path) + (explicit ? "!" : ""),
    );

  test("walks a folder in order, past tools' folders and loops", () => {
    expect(find(".")).toEqual(["[x].yaml", "a.yaml", "b.YML", "sub/c.json"]);
  });

  test("takes a named file whatever its name, and once", () => {
    expect(find("sub/notes.txt", "[x].yaml", "*.yaml")).toEqual(["sub/notes.txt!", "[x].yaml!", "a.yaml"]);
  });

  test("refuses a path or a glob that names nothing", () => {
    expect(() => find("missing")).toThrow("missing: no such file or folder");
    expect(() => find("*.toml")).toThrow("no YAML or JSON file matches");
  });
});

describe("readCrdFiles", () => {
  const crd = (name: string) =>
    `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: ${name}}}`;
  const folder = folderWith({
    "crds.yaml": `kind: Namespace\n---\n${crd("a")}\n---\nkind: List\nitems:\n- ${crd("b")}\n`,
    "template.yaml": "name: {{ name }}",
  });

  test("finds CRDs among other documents and in lists", () => {
    const found = readCrdFiles([folder]);
    expect(found.map(({ manifest, document }) => [manifest.metadata.name, document.line])).toEqual([
      ["a", 3],
      ["b", 7],
    ]);
  });

  test("refuses a broken file that was named, or that may hold a CRD", () => {
    expect(() => readCrdFiles([join(folder, "template.yaml")])).toThrow("template.yaml:1:");
    expect(() => readCrdFiles([folderWith({ "crd.yaml": crd("[") })])).toThrow("crd.yaml:1:");
  });
});
