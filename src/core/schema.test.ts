import { formatSteps, ITEMS, schemaAt, VALUES, walkSchema, withResourceFields } from "./schema.js";

const text = { type: "string" };
const labels = { type: "object", additionalProperties: text };
const root = {
  properties: { ports: { items: { properties: { labels } } }, broken: null, open: { additionalProperties: true } },
};

test("the walk visits parents first, and passes over what is no schema", () => {
  const paths = walkSchema(root).map(({ steps }) => formatSteps(steps));
  expect(paths).toEqual(["", "ports", "ports[*]", "ports[*].labels", "ports[*].labels.*", "open"]);
  expect(walkSchema(root, ({ steps }) => steps.length === 0)).toHaveLength(3);
});

test("a path into an object and a place's steps lead to the same schema", () => {
  expect(schemaAt(root, ["ports", 3, "labels", "app"])).toBe(text);
  expect(schemaAt(root, ["ports", ITEMS, "labels", VALUES])).toBe(text);
  expect(schemaAt(root, ["constructor", "name"])).toBeUndefined();
});

test("a resource gets its implicit fields, and keeps what it says of them", () => {
  const name = { type: "string", maxLength: 9 };
  expect(withResourceFields({ properties: { metadata: { properties: { name } } } }).properties).toEqual({
    apiVersion: text,
    kind: text,
    metadata: { type: "object", properties: { name, generateName: text } },
  });
});
