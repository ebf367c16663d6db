import { parseYaml } from "./index.js";
import { MAX_DOCUMENT_LENGTH, TOO_LONG } from "./limits.js";
import { splitDocuments } from "./split.js";

const filler = "x".repeat(MAX_DOCUMENT_LENGTH / 2);
const chunked = (text: string, size: number) =>
  Array.from({ length: Math.ceil(text.length / size) }, (_, index) => text.slice(index * size, (index + 1) * size));

test("where the chunks end makes no difference", () => {
  const text = `{"a": "${"}".repeat(300)}"}\n{"b": 2}\n---\nc: |\n  ---\n--- # note\nd: 1\n`;
  const whole = [...splitDocuments([text])];
  expect(whole.map((source) => source.text.trim()[0]).join("")).toBe("{{cd");
  for (const size of [1, 2, 3, 7]) expect([...splitDocuments(chunked(text, size))]).toEqual(whole);
});

test("a document that is too long is refused, and the next is still read", () => {
  const sources = [...splitDocuments(chunked(`a:\n${`- ${filler}\n`.repeat(5)}---\nb: 1\n`, 65_536))];
  expect(sources).toMatchObject([
    { line: 1, problem: TOO_LONG },
    { line: 8, text: "b: 1\n" },
  ]);
});

test.each([
  [
    "YAML",
    `apiVersion: v1\nitems:\n- id: 1\n  #${filler}\n- id: 2\n  #${filler}\n- id: 3\nkind: List\n---\nid: 4`,
    7,
    3,
  ],
  [
    "JSON",
    `{"items": [\n${[1, 2, 3].map((id) => `{"id": ${id}${" ".repeat(filler.length)}}`).join(",\n")}],\n"kind": "List"} {"id": 4}`,
    4,
    2,
  ],
])("a long List in %s is read an item at a time", (_, text, line, column) => {
  const documents = parseYaml(text);
  expect(documents.map(({ value }) => value)).toEqual([{ id: 1 }, { id: 2 }, { id: 3 }, { id: 4 }]);
  expect(documents[2]?.locate(["id"])).toEqual({ line, column });
});

test("a long document with items that is no List is refused", () => {
  expect(() => parseYaml(`kind: Crate\nitems:\n${`- a: 1 #${filler}\n`.repeat(3)}`)).toThrow(TOO_LONG);
});
