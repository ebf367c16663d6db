import { Type as TypeBox } from "@sinclair/typebox";
import { guardedTypeBox } from "./guarded-typebox.js";
import { buildVariants } from "./variants.js";
import { widgetWith } from "./widget.fixture.js";

const { Type } = guardedTypeBox;
const rules = [{ rule: "has(self.a)" }];
const plain = Type.Object({ a: Type.String(), b: Type.String() }, { description: "Two fields." });
const other = Type.Object({ c: Type.String() });
const ruled = Type.Object({ a: Type.String(), b: Type.String() }, { rules });
const generate = (schema) => buildVariants(widgetWith(schema));

it.each([
  ["Composite drops `rules`", Type.Composite([ruled, other])],
  ["Partial drops `rules`", Type.Partial(Type.Intersect([plain, other], { rules }))],
  ["Omit drops `rules`", Type.Omit(Type.Union([plain, other], { rules }), ["b"])],
  ["keys cannot have `maxLength`", Type.Record(Type.String({ maxLength: 3 }), Type.String())],
])("refuses a loss: %s", (message, schema) => {
  expect(() => generate(schema)).toThrow(message);
});

it.each([
  (T) => T.Composite([plain, other]),
  (T) => T.Composite([ruled, other], { rules }),
  (T) => T.Pick(ruled, ["a"]),
  (T) => T.Partial(T.Intersect([ruled, other])),
  (T) => T.Record(T.String({ pattern: "^a" }), T.String()),
  (T) => T.Record(T.RegExp(/^a/, { title: "Key" }), T.String()),
])("gives what TypeBox gives where nothing is lost (%#)", (build) => {
  expect(generate(build(Type))).toEqual(generate(build(TypeBox)));
});
