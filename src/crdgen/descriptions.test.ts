import { Type } from "../schema/index.js";
import { generateCrd } from "./generate.js";
import { widgetWith } from "./widget.fixture.js";

function specWith(description, maxDescriptionLength) {
  const spec = Type.Object({ description: Type.String({ description }) }, { default: { description } });
  return generateCrd(widgetWith(spec), { maxDescriptionLength }).spec.versions[0].schema.openAPIV3Schema.properties
    .spec;
}

it.each([
  ["Fits.", 5, "Fits."],
  ["One. Two. Three.", 9, "One. Two."],
  ["See v1.2 for more", 9, "See v1.2"],
  ["🫖🫖🫖", 2, "🫖🫖"],
  ["Gone.", 0, undefined],
])("%s within %d characters is %s", (description, limit, wanted) => {
  const spec = specWith(description, limit);
  expect(spec.properties.description.description).toBe(wanted);
  expect(spec.default).toEqual({ description });
});

it("refuses a limit that is no count", () => {
  expect(() => specWith("A.", -1)).toThrow("must be a whole number");
});
