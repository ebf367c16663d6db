import { ageOf } from "./age.js";
import { customColumns } from "./columns.js";

const object = {
  metadata: { name: "a", labels: { "example.com/tier": "top" } },
  spec: {
    load: 2500000.5,
    note: null,
    pots: [
      { name: "cup", height: 2 },
      { name: "vase", height: 3 },
    ],
  },
};
const cells = (...columns) =>
  customColumns(columns.map(([type, jsonPath]) => ({ name: "X", type, jsonPath }))).map(({ cell }) => cell(object));

test.each([
  ["string", ".spec.pots[*].name", "cup"],
  ["string", ".spec.pots[-1].name", "vase"],
  ["string", ".spec.pots[5].name", null],
  ["string", ".spec.pots[0]", '{"height":2,"name":"cup"}'],
  ["integer", ".spec.pots[?(@.name=='vase')].height", 3],
  ["string", ".spec.pots[?(@.height > 2)].name", "vase"],
  ["string", ".spec.pots[?(@.height>2.5)].name", null],
  ["string", "..height", "2"],
  ["string", ".metadata.labels.example\\.com/tier", "top"],
  ["string", ".spec.load", "2.5000005e+06"],
  ["string", ".spec.note", "<no value>"],
  ["integer", ".spec.load", 2500000],
  ["boolean", ".spec.load", null],
  ["date", ".metadata.name", "<invalid>"],
])("a column of type %s at %s shows %j", (type, jsonPath, cell) => {
  expect(cells([type, jsonPath])).toEqual(["a", cell]);
});

test("the columns end at a path that cannot be read", () => {
  expect(cells(["string", '.spec["load"]'], ["number", ".spec.load"])).toEqual(["a"]);
});

test.each([
  [-5, "<invalid>"],
  [119, "119s"],
  [200, "3m20s"],
  [240, "4m"],
  [10_799, "179m"],
  [11_100, "3h5m"],
  [180_000, "2d2h"],
  [86_400 * 729, "729d"],
  [86_400 * 731, "2y1d"],
  [86_400 * 4000, "10y"],
])("an age of %i seconds is %s", (seconds, text) => {
  expect(ageOf("1970-01-01T00:00:00Z", seconds * 1000)).toBe(text);
});
