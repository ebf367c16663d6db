import { objectsIn } from "../files/index.js";
import { parseYaml } from "../yaml/index.js";
import { crdText } from "./crds.fixture.js";
import { scanCrds } from "./scan.js";

const scan = (text) => scanCrds({ path: "crds.yaml", explicit: false, text: () => [text] }, false);
const listOf = (...texts) =>
  `kind: List\nitems:\n${texts.map((text) => `- ${text.replaceAll("\n", "\n  ")}\n`).join("")}`;
const jsonOf = (text, indent) => JSON.stringify(parseYaml(text)[0].value, null, indent);
const [KILN, POT] = [crdText("Kiln"), crdText("Pot", { maximum: 3 })];
const inSchema = (text, lines) => text.replace("        type: object\n", `        type: object\n${lines}\n`);
const withNote = (note) => KILN.replace("annotations: {}", `annotations:\n    note: ${note}`);

test.each([
  ["block style", KILN],
  ["indented items", KILN.replace(/^ {2}- name.*storage: true/ms, (items) => items.replace(/^/gm, "  "))],
  ["a key that starts with a dash", KILN.replace("  group:", "  -a: 1\n  group:")],
  ["a list", listOf(KILN, POT)],
  ["indented JSON", jsonOf(listOf(KILN, POT), 4)],
  ["JSON on one line", jsonOf(KILN)],
  ["JSON without indentation", jsonOf(KILN, 1).replace(/^ +/gm, "")],
  ["a comment at the margin", inSchema(KILN, "# kind: Pot\n\n        title: x")],
  ["a name by an alias", inSchema(KILN, "        title: &kind Kiln").replace("kind: Kiln", "kind: *kind")],
  ["a name with an escape", KILN.replace("kind: Kiln", 'kind: "K\\x69ln"')],
  ["versions with an anchor", KILN.replace("versions:", "versions: &all")],
  ["an alias across items", listOf(inSchema(KILN, "        title: &t x"), inSchema(POT, "        title: *t"))],
  ["the key in a block of text", withNote("|\n      versions:\n        kind: Pot")],
  ["the key in quoted text", withNote('"a\n      versions:\n        b"')],
  ["the key in a description", inSchema(KILN, "        title: |\n          versions:\n            a")],
  ["text that leaves its indentation", inSchema(KILN, '        title: "a\n  b"')],
  ["a flow list", KILN.replace(/ {2}- name.*storage: true/s, "   [{name: v1}\n  ]")],
  ["a flow mapping", KILN.replace(/ {8}type: object.*maximum: 10/s, "        {type: object\n      }")],
  ["a property named versions", listOf(KILN.replace("size:", "versions:"), POT)],
  ["the key in an item's text", listOf(withNote("|\n      versions:\n        kind: Pot"), POT)],
])("%s gives what a whole parse gives", (_, text) => {
  const expected = objectsIn(parseYaml(text)[0].value).map(({ value }) => value);
  const found = scan(text);
  expect(found.map(({ kind }) => kind)).toEqual(expected.map(({ spec }) => spec.names.kind));
  expect(found.map(({ manifest }) => manifest)).toEqual(expected);
});

test.each([
  ["documents", (...texts) => texts.join("---\n"), "crds.yaml:35:"],
  ["items", listOf, "crds.yaml:37:"],
])("of two %s, only the schema that is used is parsed", (_, join, place) => {
  const [kiln, pot] = scan(join(KILN, inSchema(POT, "        title: a: b")));
  expect(kiln.manifest).toEqual(parseYaml(KILN)[0].value);
  expect(pot.kind).toBe("Pot");
  expect(() => pot.manifest).toThrow(place);
});
