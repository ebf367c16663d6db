import { costsOf, outcomeOf } from "./parsed-values.fixture.js";

test.each([
  ["format.dns1123Subdomain().validate('a.b').hasValue()", false],
  ["format.dns1123Label().validate('a.b').value()[0]", "must not contain dots"],
  ["format.dns1035LabelPrefix().validate('ab-').hasValue()", false],
  ["format.uri().validate('a').value()[0]", 'parse "a": invalid URI for request'],
  ["format.named('date').value().validate('2021-02-29').value()[0]", "invalid date"],
  ["format.named('email').hasValue()", false],
  ["format.named('uuid').value() == format.uuid() && format.uuid() != format.byte()", true],
])("%s", (source, outcome) => {
  expect(outcomeOf(source)).toBe(outcome);
});

test("each format has its own price, but all have one estimate", () => {
  expect(costsOf("format.dns1123Label().validate('abc')")).toEqual({ actual: 9, estimate: 33 });
  expect(costsOf("format.uri().validate('abc')")).toEqual({ actual: 277, estimate: 33 });
});
