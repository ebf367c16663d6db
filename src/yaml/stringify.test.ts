import fc from "fast-check";
import { AWKWARD_STRINGS } from "./cases.fixture.js";
import { parseYaml, stringifyYaml } from "./index.js";

const readBack = (value: unknown) => parseYaml(stringifyYaml(value))[0]?.value;

test("writes plain block style, in the keys' own order", () => {
  const shared = { size: 9007199254740993n };
  expect(stringifyYaml({ b: [shared, shared], a: "no", text: "one\ntwo\n", absent: undefined })).toBe(
    'b:\n  - size: 9007199254740993\n  - size: 9007199254740993\na: "no"\ntext: |\n  one\n  two\n',
  );
});

test.each(AWKWARD_STRINGS)("%j reads back, as a key and as a value", (text) => {
  expect(readBack({ [text]: text, list: [text] })).toEqual({ [text]: text, list: [text] });
});

test("any JSON reads back", () => {
  const text = fc.oneof(fc.string(), fc.string({ unit: fc.constantFrom(..."01_.-+exn:?#\t\n '\"\\/,]") }));
  const scalar = fc.oneof(text, fc.integer(), fc.boolean(), fc.double({ min: 1e-9, max: 1e9, noNaN: true }));
  const object = fc.dictionary(text, fc.oneof(scalar, fc.array(scalar)), { noNullPrototype: true });
  fc.assert(
    fc.property(object, (value) => void expect(readBack(value)).toEqual(value)),
    { seed: 1, numRuns: 300 },
  );
});
