import fc from "fast-check";
import { compileRegex } from "./regex.js";
import { Dfa } from "./regex-dfa.js";
import { compileWithEngine } from "./regex-engine.js";
import { parseCommonSyntax } from "./regex-syntax.js";

const LOOSE = { looseUnicodeClasses: true };
const STRICT = { looseUnicodeClasses: false };
const dfaOf = (source) => new Dfa(parseCommonSyntax(source));

describe("compileRegex", () => {
  test.each([
    ["b+", "abbc", true],
    ["^a$", "a\n", false],
    ["(?m)^a$", "a\n", true],
    ["^.$", "😀", true],
    ["^.$", "\r", true],
    ["\\s", "\v", false],
    ["(?i)^k$", "\u212a", true],
    ["^a(?i)b|c$", "C", true],
    ["^((?i)a)b$", "AB", false],
    ["(?s)^.$", "\n", true],
    ["^[[:upper:]][^[:^lower:]]$", "Ab", true],
    ["^[[:upper:]]$", "u]", false],
    ["^a{,2}$", "a{,2}", true],
    ["^[]a]+$", "]a", true],
    ["^(?P<x>a)[(?P<x>](?P<x>b)$", "a<b", true],
    ["^\\Q\\pl\\E$", "\\pl", true],
  ])("%j on %j is %j", (pattern, text, matches) => {
    expect(compileRegex(pattern).test(text)).toBe(matches);
  });

  test.each([
    ["(a", "missing closing ): `(a`"],
    ["(?=a)", "invalid or unsupported Perl syntax: `(?=`"],
    ["(?<", "invalid or unsupported Perl syntax: `(?<`"],
    ["a\\", "trailing backslash at end of expression: ``"],
    ["(a{100}){11}", "invalid repeat count: `{11}`"],
    ["\\p{Emoji}", "invalid character class range: `\\p{Emoji}`"],
    ["(?<x>a)(?<x>b", "missing closing ): `(?<x>a)(?<x>b`"],
  ])("refuses %j", (pattern, message) => {
    expect(() => compileRegex(pattern)).toThrow(new Error(`error parsing regexp: ${message}`));
  });

  test("the names of Unicode classes depend on the server", () => {
    expect(compileRegex("\\p{lowercase-letter}", LOOSE).test("é")).toBe(true);
    expect(() => compileRegex("\\p{lowercase-letter}", STRICT)).toThrow("`\\p{lowercase-letter}`");
    expect(compileRegex("\\p{Old_Italic}", STRICT).test("\u{10300}")).toBe(true);
    expect(() => compileRegex("\\p{Old_Italic}", LOOSE)).toThrow("`\\p{Old_Italic}`");
  });

  test("findAll keeps to its limit, and skips an empty match next to another", () => {
    expect(compileRegex("\\d+").findAll("1 22 333", 2)).toEqual(["1", "22"]);
    expect(compileRegex("\\d+").findAll("none", -1)).toEqual([]);
    expect(compileRegex("a*").findAll("baac", -1)).toEqual(["", "aa", ""]);
  });

  test("a pattern that makes other engines backtrack is answered", () => {
    expect(compileRegex("^(a+)+$").test(`${"a".repeat(100_000)}!`)).toBe(false);
  });

  test("a pattern with too many states to keep is still answered", () => {
    const source = "1[01]{20}$";
    const noise = Array.from({ length: 500 }, (_, index) => (index * 7919).toString(2)).join("");
    expect(dfaOf(source).test(noise)).toBeUndefined();
    expect(compileRegex(source).test(`${noise}1${"0".repeat(20)}`)).toBe(true);
    expect(compileRegex(source).test(`${noise}${"0".repeat(21)}`)).toBe(false);
  });
});

describe("the DFA agrees with re2js", () => {
  const oneOf = (words) => fc.constantFrom(...words.split(" "));
  const joined = (part, maxLength, separator = "") =>
    fc.array(part, { minLength: 1, maxLength }).map((parts) => parts.join(separator));
  const atom = oneOf("a b A - . ^ $ \\A \\z \\d \\W \\s \\n \\. \\x41 [a-b] [^a] [\\d-]");
  const count = oneOf("   * + ? *? {0} {2} {1,} {0,2}");
  const { pattern } = fc.letrec((tie) => ({
    group: fc.tuple(oneOf("( (?:"), tie("pattern")).map(([open, body]) => `${open}${body})`),
    term: fc.tuple(fc.oneof({ maxDepth: 2 }, atom, atom, tie("group")), count).map((parts) => parts.join("")),
    pattern: joined(joined(tie("term"), 3), 2, "|"),
  }));
  const texts = fc.array(fc.string({ unit: oneOf("a b A B 1 - . \n"), maxLength: 5 }), { minLength: 10 });

  function expectAgreement(source, samples) {
    const dfa = dfaOf(source);
    const engine = compileWithEngine(source, LOOSE);
    expect(samples.map((text) => dfa.test(text))).toEqual(samples.map((text) => engine.test(text)));
  }

  test("on well-formed patterns", () => {
    fc.assert(fc.property(pattern, texts, expectAgreement), { seed: 1, numRuns: 600 });
  });

  test("on whatever jumble of syntax it accepts", () => {
    const jumble = joined(oneOf("a A - ^ $ ( ) (?i) | * ? {2} {2,1} {01} { } [ [^ ] [:digit:] \\ \\d \\b"), 6);
    const accepted = jumble.filter((source) => parseCommonSyntax(source) !== undefined);
    fc.assert(fc.property(accepted, texts, expectAgreement), { seed: 1, numRuns: 600 });
  });
});
