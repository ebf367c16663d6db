import fc from "fast-check";
import { run } from "../engine.fixture.js";

const firstLine = (source) => run(source).error?.split("\n")[0];

test("puts a caret under the fault, on its own line", () => {
  expect(run("1 +\n  (2 * x)").error).toBe(
    "ERROR: <input>:2:8: undeclared reference to 'x' (in container '')\n |   (2 * x)\n | .......^",
  );
});

test("counts columns in code points", () => {
  expect(run("'😀' + x").error).toBe(
    "ERROR: <input>:1:7: undeclared reference to 'x' (in container '')\n | '😀' + x\n | .．....^",
  );
});

test.each([
  ["1 = 2", "1:3: Syntax error: token recognition error at: '= '"],
  ["(1 + 2", "1:7: Syntax error: missing ')' at '<EOF>'"],
  ["1 + 2)", "1:6: Syntax error: extraneous input ')' expecting <EOF>"],
  ["[1].in", "1:5: Syntax error: no viable alternative at input '.in'"],
  ["namespace == 1", "1:1: reserved identifier: namespace"],
  ["9223372036854775808", "1:1: invalid int literal"],
  ["has([1][0])", "1:8: invalid argument to has() macro"],
  ["[1].all(x, x, true)", "1:12: duplicate variable name: x"],
])("refuses %s", (source, message) => {
  expect(firstLine(source)).toBe(`ERROR: <input>:${message}`);
});

describe("depth", () => {
  const shapes = {
    parentheses: (n) => `${"(".repeat(n)}1${")".repeat(n)}`,
    lists: (n) => `${"[".repeat(n)}1${"]".repeat(n)}`,
    calls: (n) => `${"dyn(".repeat(n)}1${")".repeat(n)}`,
    sums: (n) => `1${"+1".repeat(n)}`,
    selections: (n) => `dyn({})${".?a".repeat(n)}`,
    conditionals: (n) => `${"true?1:".repeat(n)}1`,
  };

  test.each(Object.entries(shapes))("%s nest up to the limit, and no further", (_, shape) => {
    expect(run(shape(249)).error).toBeUndefined();
    expect(firstLine(shape(251))).toMatch(/recursion/);
    expect(firstLine(shape(10_000))).toMatch(/recursion/);
  });

  test("a chain of && has none", () => {
    expect(run(`true${"&&true".repeat(15_000)}`).value).toBe(true);
  });

  test("an expression has at most 100,000 code points", () => {
    expect(firstLine(`'${"a".repeat(99_999)}'`)).toMatch(/size exceeds limit: size: 100001, limit 100000/);
  });
});

describe("never crashes", () => {
  const answers = (source) => {
    const { value, error } = run(source);
    return (value === undefined) !== (error === undefined);
  };

  test("on any text", () => {
    fc.assert(fc.property(fc.string({ unit: "binary" }), answers), { seed: 1, numRuns: 500 });
  });

  test("on any run of tokens, however often it repeats", () => {
    const words = "( ) [ ] { } . , ? : ! - + == && || in 1 2u .5 x ' \" \\ ''' r b has( .all(x, .map(x, dyn( null //";
    const phrase = fc.array(fc.constantFrom(...words.split(" "), " ", "\n"), { maxLength: 10 });
    const source = fc
      .tuple(phrase, fc.constantFrom(1, 1, 2, 400))
      .map(([parts, times]) => parts.join("").repeat(times));
    fc.assert(fc.property(source, answers), { seed: 2, numRuns: 1500 });
  });
});
