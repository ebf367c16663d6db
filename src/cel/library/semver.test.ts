import { costsOf, outcomeOf } from "./parsed-values.fixture.js";

test.each([
  ["[semver('1.2.3-a+b')].all(v, [v.major(), v.minor(), v.patch()] == [1, 2, 3])", true],
  ["semver('1.2.3+a') == semver('1.2.3+b')", true],
  ["semver('v01.2', true) == semver('1.2.0')", true],
  ["semver('1.0.0-rc.9').isLessThan(semver('1.0.0-rc.10'))", true],
  ["semver('1.0.0-a').isGreaterThan(semver('1.0.0-9'))", true],
  ["semver('1.0.0-a').compareTo(semver('1.0.0-a.1'))", -1],
  ["semver('1.0.0').compareTo(semver('1.0.0-a'))", 1],
  ["isSemver('v1.2.3')", false],
  ["semver('1.2')", "No Major.Minor.Patch elements found"],
  ["semver('1.02.3')", 'Minor number must not contain leading zeroes "02"'],
  ["semver('1.2.3-')", "Prerelease is empty"],
  ["semver('1.2-a', true)", "short version cannot contain PreRelease/Build meta data"],
])("%s", (source, outcome) => {
  expect(outcomeOf(source)).toBe(outcome);
});

test("only parsing is priced by length", () => {
  expect(costsOf("semver('1.2.3-alpha.1').major()")).toEqual({ actual: 3, estimate: 3 });
});
