import { serverVersion } from "../versions.js";
import { rules } from "./crd.fixture.js";
import { structuralErrors } from "./structural-errors.js";

const pathsIn = (p: unknown) =>
  structuralErrors({ type: "object", properties: { p } }, serverVersion()).map(({ path }) => path.join("."));

test.each([
  [{ type: "string", required: "a" }, "properties.p.required"],
  [{ type: "text" }, "properties.p.type"],
  [{ $ref: "#/a" }, "properties.p.$ref"],
  [{ type: "array" }, "properties.p.items"],
  [{ type: "string", anyOf: [{ default: "" }] }, "properties.p.anyOf.0.default"],
  [{ type: "string", "x-kubernetes-list-type": "set" }, "properties.p.type"],
])("%j is refused at %s", (schema, path) => {
  expect(pathsIn(schema)).toEqual([path]);
});

test("patterns, rules and defaults are left to others", () => {
  expect(pathsIn({ type: "string", pattern: "(", default: 1, ...rules("?") })).toEqual([]);
});
