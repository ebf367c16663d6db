import { meetsRequirements, parseLabelSelector } from "./label-selector.js";

const LABEL_SETS = { one: { a: "1" }, two: { a: "2", b: "" }, none: undefined };

test.each([
  ["", "one two none"],
  [" a == 1 ", "one"],
  ["a!=1", "two none"],
  ["!a", "none"],
  ["a notin (1), b", "two"],
  ["a in (2,1)", "one two"],
  ["b=", "two"],
  ["b in (,x)", "two"],
  ["a>1", "two"],
  ["a<2", "one"],
  ["constructor", ""],
])("%j selects %j", (text, names) => {
  const selected = Object.entries(LABEL_SETS).filter(([, labels]) =>
    meetsRequirements(parseLabelSelector(text), labels),
  );
  expect(selected.map(([name]) => name).join(" ")).toBe(names);
});

test.each([
  ["a=1,", "found '', expected: identifier after ','"],
  ["!a=1", "found '=', expected: ',' or 'end of string'"],
  ["a in (1", "unable to parse requirement: found '', expected: ',' or ')'"],
  ["a b", "unable to parse requirement: found 'b', expected: in, notin, =, ==, !=, gt, lt"],
  [
    "a>x",
    `unable to parse requirement: values[0]: Invalid value: "x": for 'Gt', 'Lt' operators, the value must be an integer`,
  ],
])("%j is refused", (text, error) => {
  expect(parseLabelSelector(text)).toEqual({ error });
});
