import { converterOf } from "../core/converter.js";
import { createConverter } from "./converter.js";
import { generateCrd, generateVariants } from "./generate.js";
import { converters, lamp, lampWith } from "./lamp.fixture.js";

const convert = createConverter(lampWith());
const upWith = (v2) => (object) =>
  createConverter(lampWith({ converters: { ...converters, v1: { v2 } } }))(object, "example.com/v2");

it("goes through as many steps as it takes", () => {
  expect(convert(lamp("v1", { watts: 40 }), "example.com/v3")).toEqual(lamp("v3", { load: 40 }));
  expect(convert(lamp("v3", { load: 40 }), "example.com/v1")).toEqual(lamp("v1", { watts: 40 }));
  expect(convert(lamp("v1", { watts: 40 }), "example.com/v1")).toEqual(lamp("v1", { watts: 40 }));
});

it("leaves out what is undefined", () => {
  expect(convert(lamp("v1", {}), "example.com/v2")).toStrictEqual(lamp("v2", {}));
});

it("takes only labels and annotations of the metadata, and leaves its argument alone", () => {
  const object = lamp("v1", {}, { labels: { a: "1" }, uid: "u" });
  const converted = upWith((mine) => {
    Object.assign(mine.metadata, { name: "other", labels: {}, annotations: { b: "2" } });
    return mine;
  })(object);
  expect(converted).toEqual(lamp("v2", {}, { annotations: { b: "2" }, uid: "u" }));
  expect(object).toEqual(lamp("v1", {}, { labels: { a: "1" }, uid: "u" }));
});

it.each([
  [() => undefined, "converting v1 to v2: it returned undefined"],
  [async () => ({}), "it returned a promise"],
  [() => ({ spec: { power: Number.NaN } }), "NaN that JSON cannot express"],
])("refuses a result that is no data (%#)", (up, message) => {
  expect(() => upWith(up)(lamp("v1", {}))).toThrow(message);
});

it("names a version that it lacks", () => {
  expect(() => convert(lamp("v9", {}), "example.com/v1")).toThrow('Lamp has no version "example.com/v9"');
});

it.each([
  [{ converters: { ...converters, v3: {} } }, "nothing converts v3 to v1"],
  [{ converters: { ...converters, v1: { v22: () => ({}) } } }, "`v22`: did you mean `v2`?"],
  [{ converters: { ...converters, v1: { v2: {} } } }, "`converters.v1.v2` must be a function"],
  [{ conversion: undefined }, 'only with `conversion: { strategy: "Webhook"'],
])("generation refuses converters that cannot work (%#)", (options, message) => {
  expect(() => generateCrd(lampWith(options))).toThrow(message);
});

it("travels with every generated manifest, unseen", () => {
  const [variant] = generateVariants(lampWith(), { maxDescriptionLength: 0 });
  expect(converterOf(variant.manifest)(lamp("v1", { watts: 1 }), "example.com/v2")).toEqual(lamp("v2", { power: 1 }));
  expect(generateCrd(lampWith())).toEqual(generateCrd(lampWith({ converters: undefined })));
});
