import { costsOf, outcomeOf } from "./parsed-values.fixture.js";

test.each([
  ["quantity('2Ki').add(quantity('1k')).sub(48).asInteger()", 3000],
  ["quantity('9E').asInteger()", 9_000_000_000_000_000_000n],
  ["quantity('10E').asInteger()", "cannot convert value to integer"],
  ["['1.0', '1000m', '1.5Gi', '1Pi'].exists(q, quantity(q).isInteger())", false],
  ["quantity('1.5k').isInteger()", true],
  ["quantity('1.5Gi') == quantity('1536Mi')", true],
  ["quantity('0.1n') == quantity('1n')", true],
  ["quantity('9Ei') == quantity('9223372036854775807')", true],
  ["quantity('1G').compareTo(quantity('1Gi'))", -1],
  ["quantity('1e999999999').isGreaterThan(quantity('1e-999999999'))", true],
  ["quantity('250m').asApproximateFloat() == 0.25", true],
  ["sign(quantity('-1m'))", -1],
  ["isQuantity('Ki') && !isQuantity('Ei') && !isQuantity('') && !isQuantity('1 k')", true],
  ["quantity('1ki')", "unable to parse quantity's suffix"],
  ["quantity('1').add(1) == quantity('2')", true],
  ["quantity('2') == quantity('1').add(1)", "no such overload"],
  ["[quantity('1')].all(q, q.isLessThan(quantity('1.5Gi')) && q.isInteger())", false],
  ["[quantity('1.5Gi')].all(q, q.add(1) == q)", true],
])("%s", (source, outcome) => {
  expect(outcomeOf(source)).toBe(outcome);
});

test("only parsing is priced by length", () => {
  expect(costsOf("quantity('123456789012').add(1)")).toEqual({ actual: 3, estimate: 3 });
});

test.each([
  ["1.5Gi", "1536Mi"],
  ["0.5Ki", "512"],
  ["1.50", "1500m"],
  ["+5k", "+5k"],
  ["12e4", "120e3"],
])("an error shows %s as %s", (text, shown) => {
  expect(outcomeOf(`optional.of('${text}').optMap(text, quantity(text)).value()`)).toBe(
    `unsupported conversion to ref.Val: (*resource.Quantity)${shown}`,
  );
});
