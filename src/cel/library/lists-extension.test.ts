import { run } from "../engine.fixture.js";

test.each([
  "[1, 2, 3, 4].slice(1, 3) == [2, 3]",
  "[[1], [], [2, 3]].flatten() == [1, 2, 3]",
  "[[[1]], [[2]]].flatten(2) == [1, 2]",
  "lists.range(3) == [0, 1, 2] && lists.range(-1) == []",
  "['b', 'a', 'b'].distinct().reverse() == ['a', 'b']",
  "['😀', '\\uffff', 'a'].sort() == ['a', '\\uffff', '😀']",
  "['ccc', 'a', 'bb'].sortBy(word, -word.size()) == ['ccc', 'bb', 'a']",
])("%s", (source) => {
  expect(run(source).value).toBe(true);
});

test.each([
  ["[1].slice(0, 2)", "cannot slice(0, 2), list is length 1"],
  ["[[1]].flatten(-1)", "level must be non-negative"],
  ["[dyn(1), dyn('a')].sort()", "list elements must have the same type"],
  ["lists.range(9223372036854775807)", "operation cancelled: actual cost limit exceeded"],
])("%s fails", (source, error) => {
  expect(run(source).error).toBe(error);
});

test("sorting is priced by the pair", () => {
  expect(run("[3, 1, 2].sort()").cost).toBe(2 * 9 + 11);
});
