import { serverVersion } from "../versions.js";
import { crdWithField, rules } from "./crd.fixture.js";
import { usableCrd } from "./usable-crd.js";

const use = (p: unknown) => () => usableCrd(crdWithField(p), serverVersion());

test.each([
  [{ type: "string", required: "a" }, "properties.p.required"],
  [{ type: "text" }, "properties[p].type"],
  [{ $ref: "#/a" }, "properties[p].$ref"],
  [{ type: "array" }, "properties[p].items"],
  [{ type: "string", anyOf: [{ default: "" }] }, "properties[p].anyOf[0].default"],
  [{ type: "string", "x-kubernetes-list-type": "set" }, "properties[p].type"],
])("%j is refused at %s", (schema, field) => {
  expect(use(schema)).toThrow(`openAPIV3Schema.${field}: `);
});

test("patterns, rules and defaults are left to others", () => {
  expect(use({ type: "string", pattern: "(", default: 1, ...rules("?") })).not.toThrow();
});
