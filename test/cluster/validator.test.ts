// Requests that random generation seldom makes, each put to crdbox and to the real server.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { disagreement } from "../../scripts/differential/compare.js";
import { InstalledCrd } from "../../scripts/differential/server.js";
import { startControlPlane } from "../../scripts/support/control-plane.js";
import { createValidator } from "../../src/index.js";
import { crdWith, object, widget, withRules } from "../../src/validation/widget.fixture.js";

const text = { type: "string", maxLength: 20 };
const numbers = { type: "array", maxItems: 600, items: { type: "integer" } };
const QUADRATIC = "self.all(a, self.all(b, a == b))";
const zeros = (count) => Array(count).fill(0);
const optional = (rule, messageExpression) => ({ rule, messageExpression, message: "fallback", optionalOldSelf: true });

const crd = crdWith({
  spec: object({
    costly: withRules(numbers, { rule: QUADRATIC }, { rule: "false" }),
    many: withRules(
      numbers,
      ...Array.from({ length: 14 }, (_, index) => ({ rule: `!(${QUADRATIC})`, message: `rule ${index}` })),
    ),
    costlyMessage: withRules(numbers, { rule: "false", messageExpression: `${QUADRATIC} ? 'yes' : 'no'` }),
    wordy: withRules({ type: "string" }, { rule: "false", messageExpression: "self", message: "fallback" }),
    optional: withRules(
      text,
      optional("!oldSelf.hasValue()", "oldSelf.orValue('unset')"),
      optional("oldSelf.hasValue()", "oldSelf.orValue('set')"),
    ),
    keyed: withRules(
      { type: "object", additionalProperties: object({ a: text }), maxProperties: 2 },
      { rule: "false", fieldPath: "['x.y'].a" },
    ),
    set: withRules(
      { ...numbers, "x-kubernetes-list-type": "set" },
      ...["size(self + [1]) == 1", "size(self + [1]) != 0", "size(self + [2] + [2]) == size(self + [2])"].map(
        (rule) => ({ rule }),
      ),
    ),
    untyped: withRules(
      object({ items: { ...numbers, items: { "x-kubernetes-preserve-unknown-fields": true } } }),
      { rule: "self == oldSelf" },
      { rule: "oldSelf == self" },
    ),
    open: { type: "object", "x-kubernetes-preserve-unknown-fields": true },
  }),
});

const stored = (content = {}, metadata = {}) =>
  widget(content, {
    name: "cluster",
    namespace: "default",
    uid: "0",
    creationTimestamp: "2020-01-01T00:00:00Z",
    ...metadata,
  });
const create = (content, metadata = {}) => ({ operation: "create", object: widget(content, metadata) });
const update = (old, object) => ({ operation: "update", old, object });
const manyUnknown = Object.fromEntries(Array.from({ length: 30 }, (_, index) => [`${index}${"k".repeat(300)}`, 1]));

const requests = {
  "a rule under its cost limit": create({ spec: { costly: zeros(400) } }),
  "a rule over its cost limit": create({ spec: { costly: zeros(600) } }),
  "a message over its cost limit": create({ spec: { costlyMessage: zeros(600) } }),
  "a message that is too long": create({ spec: { wordy: "a".repeat(5121) } }),
  "a message that is just short enough": create({ spec: { wordy: "a".repeat(5120) } }),
  "a message of two lines": create({ spec: { wordy: "a\nb" } }),
  "a message with a missing optional oldSelf": create({ spec: { optional: "a" } }),
  "a message with an optional oldSelf": update(
    stored({ spec: { optional: "a" } }),
    stored({ spec: { optional: "b" } }),
  ),
  "a field path through a map": create({ spec: { keyed: {} } }),
  "the budget of an object": create({ spec: { many: zeros(400) } }),
  "unions of one set": create({ spec: { set: [] } }),
  "preserved data against a stray null": update(
    stored({ spec: { untyped: { items: [null] } } }),
    stored({ spec: { untyped: { items: [1] } } }),
  ),
  "long warnings": create(manyUnknown),
  "large annotations": create({}, { annotations: { a: "x".repeat(262_144) } }),
  "another kind": create({ kind: "Gadget", spec: { unknown: 1, optional: 1 } }),
  "another kind in an update": update(stored(), stored({ kind: "Gadget" })),
  "no kind": create({ kind: "" }),
  "no metadata": create({ metadata: null }),
  "metadata of the wrong type": create({ metadata: "name" }),
  "a fractional generation": create({}, { generation: 1.5 }),
  "an owner of the wrong type": create({}, { ownerReferences: [{ uid: 1 }] }),
  "another name": update(stored(), stored({}, { name: "other" })),
  "no name": update(stored(), stored({}, { name: "" })),
  "another namespace": update(stored(), stored({}, { namespace: "other" })),
  "a deletion that is begun by an update": update(
    stored(),
    stored({}, { deletionTimestamp: "2024-01-01T00:00:00Z", deletionGracePeriodSeconds: 3 }),
  ),
  "a status without the subresource": { ...update(stored(), stored()), operation: "updateStatus" },
  "odd strings and numbers": create({ spec: { open: { lone: "\ud800", big: 2n ** 63n, zero: -0, tiny: 5e-324 } } }),
};

const plane = await startControlPlane();
after(() => plane.stop());
let server: InstalledCrd | string;
before(async () => {
  server = await InstalledCrd.install(plane, crd);
  assert.ok(server instanceof InstalledCrd, String(server));
});
const validator = createValidator(crd, { kubeVersion: plane.kubeVersion });

for (const [name, parts] of Object.entries(requests)) {
  test(name, async () => {
    const request = { fieldValidation: "Warn", ...parts };
    const ours = request.old
      ? validator[request.operation](request.old, request.object)
      : validator.create(request.object);
    assert.equal(await disagreement(request, ours, () => server.ask(request)), undefined);
  });
}
