import fc from "fast-check";
import type { Json, JsonObject } from "../../src/core/json.js";

const some = (...values: Json[]) => fc.constantFrom(...values);
const record = (members: Record<string, fc.Arbitrary<Json>>, requiredKeys: string[] = []) =>
  fc.record(members, { requiredKeys, noNullPrototype: true }) as fc.Arbitrary<JsonObject>;

const QUALIFIED_NAMES = [
  "app",
  "example.com/app",
  "Example.com/App",
  "a.b",
  "a b",
  "/a",
  "a/",
  "a/b/c",
  "",
  "n".repeat(64),
];

const stringMap = fc
  .array(fc.tuple(fc.constantFrom(...QUALIFIED_NAMES), some("", "on", "on", "not valid", "v".repeat(64), null)), {
    maxLength: 2,
  })
  .map(Object.fromEntries);

const owner = record(
  {
    apiVersion: some("v1", "v1", "apps/v1", "", "a/b/c", "apps/"),
    kind: some("Pod", "Pod", "Event", ""),
    name: some("one", "one", "two", ""),
    uid: some("1", "1", "2", ""),
    controller: some(true, true, false),
  },
  ["apiVersion", "kind", "name", "uid"],
);

const TIMES = ["2024-05-06T07:08:09Z", "2024-05-06T07:08:09.75+02:00", "yesterday", null];

/** Object metadata with at most two members beyond a name, valid or not. */
export function metadata({ isEmbedded = false } = {}): fc.Arbitrary<JsonObject> {
  const members: Record<string, fc.Arbitrary<Json>> = {
    name: some("cluster", "a.b", "Capital", "a/b", "a%b", "..", "", "n".repeat(254)),
    generateName: some("item-", "Item-", "-", "a.", "p".repeat(70)),
    generation: some(0, 1, 7, -1),
    labels: stringMap,
    annotations: stringMap,
    finalizers: fc.array(some(...QUALIFIED_NAMES, "orphan", "foregroundDeletion", "kubernetes"), { maxLength: 3 }),
    ownerReferences: fc.array(owner, { maxLength: 3 }),
    creationTimestamp: some(...TIMES),
    deletionTimestamp: some(...TIMES),
    deletionGracePeriodSeconds: some(0, 30),
    unheardOf: some(1),
    ...(isEmbedded && {
      namespace: some("default", "No"),
      uid: some("1"),
      // A dry run does not show that storage drops the resource's own.
      selfLink: some("/here"),
      managedFields: fc.array(
        record({ operation: some("Apply", "Other"), fieldsType: some("FieldsV1", "V2"), time: some(...TIMES) }),
        { maxLength: 1 },
      ),
    }),
  };
  const entry = fc.oneof(...Object.entries(members).map(([key, value]) => fc.tuple(fc.constant(key), value)));
  const entries = fc.oneof(
    { arbitrary: fc.constant([]), weight: 3 },
    { arbitrary: fc.array(entry, { minLength: 1, maxLength: 2 }), weight: 1 },
  );
  return entries.map((chosen) => ({ name: "cluster", ...Object.fromEntries(chosen) }));
}
