import {
  addFinalizer,
  controllerOf,
  findCondition,
  hasFinalizer,
  isOwnedBy,
  removeCondition,
  removeFinalizer,
  removeOwner,
  setCondition,
  setOwner,
} from "../client.js";

const [FIRST, LATER] = [new Date("2030-01-01T00:00:00.500Z"), new Date("2031-01-01T00:00:00Z")];
const ready = { type: "Ready", status: "False", reason: "Starting" };

test("a condition keeps its place, and its time until the status changes", () => {
  const object = setCondition(setCondition({ status: { size: 1 } }, ready, FIRST), { ...ready, type: "Other" }, FIRST);
  const first = { ...ready, message: "", lastTransitionTime: "2030-01-01T00:00:00Z" };
  expect(object.status).toStrictEqual({ size: 1, conditions: [first, { ...first, type: "Other" }] });
  expect(setCondition(object, ready, LATER)).toBe(object);
  expect(setCondition(object, { ...ready, observedGeneration: 2 }, LATER).status.conditions[0]).toEqual({
    ...first,
    observedGeneration: 2,
  });
  expect(findCondition(setCondition(object, { ...ready, status: "True" }, LATER), "Ready").lastTransitionTime).toBe(
    "2031-01-01T00:00:00Z",
  );
  expect(removeCondition(object, "Other").status.conditions).toEqual([first]);
  expect(removeCondition(object, "Absent")).toBe(object);
});

test("a finalizer is added once, and removed", () => {
  const object = { metadata: { finalizers: ["other"] } };
  const added = addFinalizer(object, "mine");
  expect([hasFinalizer(object, "mine"), hasFinalizer(added, "mine")]).toEqual([false, true]);
  expect(addFinalizer(added, "mine")).toBe(added);
  expect(removeFinalizer(added, "mine")).toEqual(object);
  expect(removeFinalizer(object, "mine")).toBe(object);
});

const owner = (name, metadata = {}, apiVersion = "example.com/v1") => ({
  apiVersion,
  kind: "Widget",
  metadata: { name, uid: `${name}-uid`, namespace: "here", ...metadata },
});
const owned = setOwner({ metadata: { namespace: "here" } }, owner("a"));

test("an object has one controller, and any number of other owners", () => {
  const reference = { apiVersion: "example.com/v1", kind: "Widget", name: "a", uid: "a-uid" };
  expect(controllerOf(owned)).toEqual({ ...reference, controller: true, blockOwnerDeletion: true });
  expect(setOwner(owned, owner("a"))).toBe(owned);
  const shared = setOwner(owned, owner("b", { namespace: undefined }), { controller: false });
  expect([isOwnedBy(shared, owner("b")), isOwnedBy(owned, owner("b"))]).toEqual([true, false]);
  expect(removeOwner(shared, owner("b"))).toEqual(owned);
});

test("an owner that was recreated, or is read in another version, replaces its reference", () => {
  const { ownerReferences } = setOwner(owned, owner("a", { uid: "new" }, "example.com/v2")).metadata;
  expect(ownerReferences).toMatchObject([{ uid: "new" }]);
});

test.each([
  ["already controlled by the Widget a", owner("b")],
  ["already controlled by the Widget a", owner("a", {}, "other.example/v1")],
  ["cannot own an object in the namespace here", owner("a", { namespace: "there" })],
  ["pass the stored object", owner("a", { uid: undefined })],
])("an owner is refused: %s", (message, refused) => {
  expect(() => setOwner(owned, refused)).toThrow(message);
});
