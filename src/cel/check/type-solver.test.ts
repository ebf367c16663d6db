import { environment } from "../engine.fixture.js";
import { parse } from "../syntax/parser.js";
import { formatType } from "../types.js";
import { check } from "./checker.js";

function typeOf(source) {
  const { expr, issues } = check(parse(source, environment.macros).expr, environment, new Map());
  return issues[0]?.message ?? formatType(expr.type);
}

test.each([
  ["[]", "list(dyn)"],
  ["[] + [1]", "list(int)"],
  ["[[], ['a']]", "list(list(string))"],
  ["[[1], [dyn(1)]]", "list(list(dyn))"],
  ["[1, 'a']", "list(dyn)"],
  ["{1: [], 2: [true]}", "map(int, list(bool))"],
  ["[null, duration('1s')]", "list(duration)"],
  ["true ? [1] : dyn([])", "dyn"],
  ["optional.none().orValue('a')", "string"],
  ["[].map(x, x.size)", "list(dyn)"],
  ["[].map(x, x + 1)", "list(int)"],
  ["int == string", "bool"],
  ["1 == null", "found no matching overload for '_==_' applied to '(int, null)'"],
  ["[].all(x, x == [x])", "found no matching overload for '_==_' applied to '(dyn, list(dyn))'"],
  ["[1][0].size", "type 'int' does not support field selection"],
])("%s is %s", (source, expected) => {
  expect(typeOf(source)).toBe(expected);
});
