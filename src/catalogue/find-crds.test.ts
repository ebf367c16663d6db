import { join } from "node:path";
import { folderWith } from "../files/folder.fixture.js";
import { FileFilter } from "../files/index.js";
import { machineConfigCrd } from "../types/index.js";
import { parseYaml } from "../yaml/index.js";
import { crdText } from "./crds.fixture.js";
import { findCrds, findCrdsSync } from "./index.js";

const kinds = (inputs, options) =>
  findCrdsSync(inputs, options)
    .all()
    .map(({ kind }) => kind);
const listOf = (...texts) =>
  `kind: List\nitems:\n${texts.map((text) => `- ${text.replaceAll("\n", "\n  ")}\n`).join("")}`;

test("CRDs are found among other documents and in lists, with their lines", () => {
  const folder = folderWith({
    "a.yaml": `kind: Namespace\n---\n${crdText("Kiln")}`,
    "b.yaml": listOf(crdText("Pot"), crdText("Wheel")),
    "broken.yaml": "name: {{ name }}",
  });
  const places = findCrdsSync([folder])
    .all()
    .map((crd) => [crd.kind, crd.locate().line, crd.locate(["spec", "scope"]).line]);
  expect(places).toEqual([
    ["Kiln", 3, 24],
    ["Pot", 3, 24],
    ["Wheel", 26, 47],
  ]);
});

test("files, modules, manifests and definitions go together", async () => {
  const manifest = parseYaml(crdText("Pot"))[0].value;
  const inputs = [folderWith({ "a.yaml": crdText("Kiln") }), "examples/own-crd/backup.ts", manifest, machineConfigCrd];
  const source = await findCrds(inputs);
  expect(source.all().map(({ kind }) => kind)).toEqual(["Kiln", "Backup", "Backup", "Pot", "MachineConfig"]);
  expect(source.named("backups.example.com").map(({ file }) => file)).toEqual([
    "example.com_backups-Preview.yaml",
    "example.com_backups-Stable.yaml",
  ]);
  expect(() => findCrdsSync(inputs)).toThrow("backup.ts: import this module");
  expect(() => findCrdsSync([42])).toThrow("was given something else");
});

test("templates and patches are left out", () => {
  const folder = folderWith({
    "bases/kiln.yaml": crdText("Kiln"),
    "chart/Chart.yaml": "name: pottery",
    "chart/templates/pot.yaml": `{{- if .Values.crds }}\n${crdText("Pot")}{{- end }}`,
    "kustomization.yaml": "patches: [{path: patches/listed.yaml}]",
    "patches/listed.yaml": crdText("Kiln", { maximum: 1 }),
    "patches/webhook.yaml": crdText("Kiln").replace(/spec:.*/s, "spec: {conversion: {strategy: Webhook}}"),
  });
  expect(kinds([folder])).toEqual(["Kiln"]);
});

test("an exclusion applies within --crd, but not to the whole of it", () => {
  const folder = folderWith({ "crds/kiln.yaml": crdText("Kiln"), "crds/old/pot.yaml": crdText("Pot") });
  const excluding = (path) => new FileFilter({ exclude: [join(folder, path)] });
  expect(kinds([folder], { filter: excluding("crds/old"), isCrdFlag: true })).toEqual(["Kiln"]);
  expect(kinds([folder], { filter: excluding("crds"), isCrdFlag: true })).toEqual(["Kiln", "Pot"]);
  expect(() => kinds([folder], { filter: excluding("crds") })).toThrow("no CRD found in");
});

test("a broken file is refused if it was named, or may hold a CRD that is asked for", () => {
  const folder = folderWith({ "kiln.yaml": crdText("Kiln"), "pot.yaml": `${crdText("Pot")}a: [`, "other.txt": "a: [" });
  expect(() => kinds([join(folder, "other.txt")])).toThrow("other.txt:1:");
  expect(() => kinds([folder])).toThrow("pot.yaml:23:");
  expect(() => findCrdsSync([folder]).named("pots.example.com")).toThrow("pot.yaml:23:");
  expect(findCrdsSync([folder]).named("kilns.example.com")).toHaveLength(1);
});
