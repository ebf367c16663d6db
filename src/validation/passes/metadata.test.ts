import { createValidator } from "../../index.js";
import { crdWith, errorLines, widget } from "../widget.fixture.js";

const validator = createValidator(crdWith({ spec: { type: "integer" } }));
const create = (metadata) => validator.create(widget({}, metadata));
const update = (old, metadata) => validator.update(widget({}, old), widget({}, metadata));
const owner = { apiVersion: "v1", kind: "Pod", name: "p", uid: "1" };

test("a new object gets a name, a namespace and a generation, and loses what the server sets", () => {
  const { metadata } = create({ name: "", generateName: "w-", uid: "1", generation: 9, labels: {} }).object;
  expect(metadata).toEqual({ name: "w-xxxxx", generateName: "w-", namespace: "default", generation: 1 });
});

test("a cluster-scoped object loses its namespace", () => {
  const clusterWide = createValidator(crdWith({}, { spec: { scope: "Cluster" } }));
  expect(clusterWide.create(widget({}, { namespace: "a" })).object.metadata).toEqual({ name: "w", generation: 1 });
});

test.each([
  [{ name: "" }, /^metadata\.name: Required value: name or generateName is required$/],
  [{ name: "W" }, /^metadata\.name: Invalid value: "W": a lowercase RFC 1123 subdomain/],
  [{ labels: { a: "b c" } }, /^metadata\.labels: Invalid value: "b c": a valid label must be/],
  [{ annotations: { a: "x".repeat(262_144) } }, /^metadata\.annotations: Too long: may not be more than 262144 bytes$/],
  [{ finalizers: ["orphan", "foregroundDeletion"] }, /cannot be both set$/],
  [
    { ownerReferences: [{ ...owner, uid: "" }] },
    /^metadata\.ownerReferences\.uid: Invalid value: "": must not be empty$/,
  ],
  [{ ownerReferences: [{ ...owner, kind: "Event" }] }, /Kind=Event is disallowed from being an owner$/],
])("bad metadata %# is refused", (metadata, line) => {
  expect(errorLines(create(metadata))).toEqual([expect.stringMatching(line)]);
});

test("a repeated owner is dropped, and it and a bare finalizer warn", () => {
  const result = create({ ownerReferences: [owner, owner], finalizers: ["hold"] });
  expect(result.object.metadata.ownerReferences).toEqual([owner]);
  expect(result.warnings).toEqual([
    expect.stringMatching(/observed: 1$/),
    expect.stringMatching(/"hold": prefer a domain/),
  ]);
});

test("the generation rises with the content, not with metadata", () => {
  const old = widget({ spec: 1 }, { generation: 4 });
  expect(validator.update(old, widget({ spec: 2 })).object.metadata.generation).toBe(5);
  expect(validator.update(old, widget({ spec: 1 }, { labels: { a: "b" } })).object.metadata.generation).toBe(4);
});

test("an update cannot rename, start a deletion, or add a finalizer during one", () => {
  const deletionTimestamp = "2024-01-01T00:00:00Z";
  expect(update({}, { name: "other" })).toMatchObject({ code: 400, errors: [{ path: ["metadata", "name"] }] });
  expect(errorLines(update({}, { deletionTimestamp }))[0]).toMatch(/field is immutable$/);
  expect(errorLines(update({ deletionTimestamp }, { finalizers: ["a/b"] }))[0]).toMatch(
    /new finalizers \[\]string\{"a\/b"\}$/,
  );
});

test("warnings are cut once they pass 4,096 characters, and lost with a control character", () => {
  const unknown = Object.fromEntries(Array.from({ length: 30 }, (_, index) => [`${index}${"k".repeat(300)}`, 1]));
  expect(validator.create(widget(unknown)).warnings.map(({ length }) => length)).toEqual(Array(16).fill(256));
  expect(validator.create(widget({ "a\tb": 1 })).warnings).toEqual([]);
});
