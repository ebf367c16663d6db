import fc from "fast-check";
import { construct } from "./construct.js";
import { quickLoad } from "./quick-load.js";
import { readSimpleBlock } from "./simple-block.js";
import { composeTrees } from "./tree.js";

const readFromTree = (text: string) =>
  composeTrees(text, false).map((tree) =>
    construct(tree, (warning) => {
      throw new Error(warning);
    }),
  );

test("reads a usual manifest", () => {
  const text =
    "# note\nkind: Kiln\nspec:\n  shelves:\n  - name: 'top' # hot\n    load: []\n  - http://a/b#c d\n  lit: no\n  note:\n";
  const shelves = [{ name: "top", load: [] }, "http://a/b#c d"];
  expect(readSimpleBlock(text)).toEqual({ kind: "Kiln", spec: { shelves, lit: false, note: null } });
});

describe.each([
  ["readSimpleBlock", readSimpleBlock],
  ["quickLoad", (text: string) => quickLoad(text, false)],
])("%s", (_, read) => {
  const oneOf = (texts: string) => fc.constantFrom(...texts.split("|"));
  const line = fc.tuple(
    oneOf("|||||  |  | |    "),
    oneOf("|||||- |- |-  |-"),
    oneOf("a:|b:|c: |d: |e: |f: |g:  |h.i/j: |on: |constructor: |||"),
    oneOf(`|||||x|x y|1|0x1F|no|null|a:b|a: b|a:|a#b|"q"|'q'|""|[]|{}|{1.10}|[a, b]|a,]|.inf|<<|!|?|? [a]`),
    oneOf("|||||| | # c|#c"),
  );
  const documents = fc
    .array(line, { minLength: 1, maxLength: 4 })
    .map((lines) => lines.map((parts) => `${parts.join("")}\n`).join(""));

  test("agrees with the node tree wherever it gives a value", () => {
    const answered = fc.sample(documents, { seed: 1, numRuns: 5000 }).filter((text) => (read(text) ?? null) !== null);
    expect(answered.length).toBeGreaterThan(400);
    for (const text of answered) expect([text, read(text)]).toEqual([text, ...readFromTree(text)]);
  });
});
