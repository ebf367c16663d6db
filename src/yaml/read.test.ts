import { READ_AS, REFUSED } from "./cases.fixture.js";
import { decodeText } from "./decode.js";
import { parseYaml } from "./index.js";
import { MAX_DEPTH, MAX_LINES, MAX_WARNINGS, TOO_MANY_LINES } from "./limits.js";

const valuesOf = (text: string) => parseYaml(text).map(({ value }) => value);

describe("values", () => {
  test.each(READ_AS)("reads %j", (text, value) => {
    expect(valuesOf(`v: ${text}`)).toEqual([{ v: value }]);
  });

  test.each(READ_AS)("reads %j the same from a node tree", (text, value) => {
    expect(valuesOf(`w: &forcesTree 1\nv: ${text}`)).toEqual([{ w: 1, v: value }]);
  });

  test.each(REFUSED)("refuses %j", (text, reason) => {
    expect(() => parseYaml(`v: ${text}`)).toThrow(reason);
  });

  test("an alias is a copy", () => {
    const [first, second] = valuesOf("[&a {x: 1}, *a]").flat();
    expect(second).toEqual(first);
    expect(second).not.toBe(first);
  });
});

describe("documents", () => {
  test("empty ones are left out, and lines count from the start of the file", () => {
    const documents = parseYaml("---\n# nothing\n--- # comment\n\na: 1\n---\n---\n# note\nb: 2\n...\n---");
    expect(documents.map(({ value, line }) => [value, line])).toEqual([
      [{ a: 1 }, 5],
      [{ b: 2 }, 9],
    ]);
  });

  test("JSON objects need no separator, and keep JSON's escapes", () => {
    const documents = parseYaml('{"a": "}\\"\\/"} {"b":\t9007199254740993}\n{\n\t"c": "\\ud83d\\ude00"}\n---\nd: no');
    expect(documents.map(({ value }) => value)).toEqual([
      { a: '}"/' },
      { b: 9007199254740993n },
      { c: "😀" },
      { d: false },
    ]);
    expect(documents[1]?.locate(["b"])).toEqual({ line: 1, column: 17 });
  });

  test("an error names the file, the line and the column", () => {
    expect(() => parseYaml("a: 1\n---\nb:\n  c: .inf", { file: "x.yaml" })).toThrow(/^x\.yaml:4:6: /);
    expect(() => parseYaml("a: 1\n\t\nb: 2", { file: "x.yaml" })).toThrow(/^x\.yaml:2:1: /);
  });

  test.each(['"open', "'open", "[{c: 1},"])("an error is where %s is left open", (start) => {
    expect(() => parseYaml(`a: 1\nb: ${start}\n  d\n  e\n`, { file: "x.yaml" })).toThrow(/^x\.yaml:2:4: /);
  });

  test.each([
    ["a: 1\n<<<<<<< HEAD\nb: 2", "merge conflict"],
    ["```yaml\na: 1", "code fence"],
    ['// note\n{\n"a": 1}', "comment"],
    ["a:\u00A01\nb: 2", "no-break space"],
    ["a: 1\n{{- if .Values.b }}\nb: 2", "template"],
  ])("an error in %j names its likely cause", (text, cause) => {
    expect(() => parseYaml(text)).toThrow(cause);
  });

  test.each([
    ["a: 1\nb: 2\na: 3", 'duplicate key "a"', 3],
    ["a: 1\n...\nb: 2", "ignores what follows", 3],
    ["a: 1\nb: caf\uFFFD", "not UTF-8", 2],
    ['a: "x\u2028y"', "line break", 1],
  ])("warns of %j", (text, message, line) => {
    expect(parseYaml(text)[0]?.warnings).toMatchObject([{ message: expect.stringContaining(message), line }]);
  });
});

describe("locate", () => {
  const text = [
    "---",
    "base: &base",
    "  x: 1",
    "list:",
    "  - a",
    "  - k: {m: 1, on: 2}",
    "copy:",
    "  <<: *base",
    "x: 1",
    "x: 2",
  ];
  test.each([
    [[], 2, 1],
    [["list", 0], 5, 5],
    [["list", 1, "k", "true"], 6, 15],
    [["list", 1, "missing", "deeper"], 6, 5],
    [["copy", "x"], 3, 3],
    [["x"], 10, 1],
  ])("%j is at %i:%i", (path, line, column) => {
    expect(parseYaml(text.join("\n"))[0]?.locate(path)).toEqual({ line, column });
  });

  test("an item that is only a dash is on its own line", () => {
    const [document] = parseYaml("a:\n  -\n  - b:\n    -\n  -\n  - # none\n");
    expect([0, 1, 2, 3].map((index) => document?.locate(["a", index]).line)).toEqual([2, 3, 5, 6]);
  });
});

describe("limits", () => {
  const nested = (depth: number) => "[".repeat(depth) + "]".repeat(depth);

  test("depth", () => {
    expect(parseYaml(nested(MAX_DEPTH))).toHaveLength(1);
    expect(() => parseYaml(nested(MAX_DEPTH + 1))).toThrow("levels deep");
    expect(() => parseYaml(nested(100_000))).toThrow("levels deep");
    expect(() => parseYaml(`a: &a ${nested(600)}\nb: ${nested(600).replace("[]", "[*a]")}`)).toThrow("levels deep");
  });

  test("lines", () => {
    expect(() => parseYaml(`a: |\n${" a\n".repeat(MAX_LINES)}`)).toThrow(TOO_MANY_LINES);
  });

  test("warnings", () => {
    expect(parseYaml("a: 1\n".repeat(2 * MAX_WARNINGS))[0]?.warnings).toHaveLength(MAX_WARNINGS);
  });

  test("merges inside merges do not multiply the work", () => {
    const keys = Array.from({ length: 20_000 }, (_, index) => `k${index}: 1`);
    const [document] = parseYaml(`${"{k0: 2, <<: ".repeat(900)}\n{${keys.join(", ")}}${", k1: 3}".repeat(900)}`);
    expect(document?.value).toMatchObject({ k0: 1, k1: 3, k19999: 1 });
    expect(document?.locate(["k0"])).toEqual({ line: 2, column: 2 });
  });

  test("aliases that multiply values, or text", () => {
    const levels = Array.from({ length: 30 }, (_, level) => `a${level + 1}: &a${level + 1} [*a${level}, *a${level}]`);
    expect(() => parseYaml(["a0: &a0 x", ...levels].join("\n"))).toThrow("excessive aliasing");
    expect(() => parseYaml(`[&a ${"x".repeat(100_000)}${", *a".repeat(100)}]`)).toThrow("excessive aliasing");
  });
});

describe("encodings", () => {
  const text = "a: é😀\r\nb: 1\r\n";
  const utf16 = (content: string) => Buffer.from(content, "utf16le");
  test.each([
    ["UTF-8 with a mark", Buffer.from(`\uFEFF${text}`)],
    ["UTF-16LE", utf16(`\uFEFF${text}`)],
    ["UTF-16BE", utf16(`\uFEFF${text}`).swap16()],
    ["UTF-16LE without a mark", utf16(text)],
  ])("%s, wherever a chunk ends", (_, bytes) => {
    for (let cut = 2; cut < bytes.length; cut++) {
      expect([...decodeText([bytes.subarray(0, cut), bytes.subarray(cut)])].join("")).toBe("a: é😀\nb: 1\n");
    }
  });
});

test("past 3 MiB, only a List may have an anchor", () => {
  const long = (kind) => `kind: ${kind}\nitems: &a [${"x".repeat(3 * 1024 * 1024)}]`;
  expect(() => parseYaml(long("Crate"))).toThrow(/an anchor.* may not be longer than 3 MiB/);
  expect(parseYaml(long("List"))).toHaveLength(1);
});

test("an object is given up on once its values cannot fit in 3 MiB", () => {
  expect(() => parseYaml(`a: [${"sixteen-letters!,".repeat(200_000)}]`)).toThrow(/more values than fit/);
});
