import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { type ControlPlane, startControlPlane } from "../../scripts/support/control-plane.js";
import { answerOn, CASES } from "../../src/validation/expressions/cases.fixture.js";
import { OLD_SELF, SCHEMA, SELF } from "../../src/validation/expressions/site.fixture.js";

const CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
const RULES = Object.values(CASES).flat();

/** Spends a known amount: 7, the square of the list's length, and 1 for ten characters of padding. */
const SPEND = "sets.contains(self.ballast, self.ballast) && self.padding.startsWith('')";
const BALLAST = Array(995).fill(0);
const SPENDING_FIELDS = {
  ballast: { type: "array", maxItems: BALLAST.length, items: { type: "integer" } },
  padding: { type: "string" },
};

const withRule = (rule, fields = {}) => ({
  ...SCHEMA,
  properties: { ...SCHEMA.properties, ...fields },
  "x-kubernetes-validations": [{ rule, message: "refused" }],
});

const crdOf = (kind, properties) => ({
  apiVersion: "apiextensions.k8s.io/v1",
  kind: "CustomResourceDefinition",
  metadata: { name: `${kind.toLowerCase()}s.example.com` },
  spec: {
    group: "example.com",
    scope: "Cluster",
    names: { kind, plural: `${kind.toLowerCase()}s` },
    versions: [
      { name: "v1", served: true, storage: true, schema: { openAPIV3Schema: { type: "object", properties } } },
    ],
  },
});

let server: ControlPlane;
before(async () => {
  server = await startControlPlane();
});
after(() => server.stop());

/** Installs a rule, and gives a function that updates one property and returns the server's complaint, if any. */
async function install(rule, index) {
  const kind = `Rule${index}`;
  const plural = `rule${index}s`;
  const properties = { plain: withRule(rule), spending: withRule(`(${rule}) && false || ${SPEND}`, SPENDING_FIELDS) };
  assert.equal((await server.request("POST", CRDS, crdOf(kind, properties))).code, 201);
  while ((await server.request("GET", `/apis/example.com/v1/${plural}`)).code === 404) await sleep(20);
  const head = { apiVersion: "example.com/v1", kind, metadata: { name: "a", uid: "a", generation: 1 } };
  const resourceVersion = await server.plant(`example.com/${plural}/a`, {
    ...head,
    plain: OLD_SELF,
    spending: OLD_SELF,
  });
  return async (change) => {
    const object = { ...head, metadata: { ...head.metadata, resourceVersion }, ...change };
    const { code, text } = await server.request("PUT", `/apis/example.com/v1/${plural}/a?dryRun=All`, object);
    return code === 200 ? "" : JSON.parse(text).message;
  };
}

/** The server shows an estimate only as a factor over budget, so the rule is repeated until it is just over. */
async function estimateOf(rule, expected) {
  const maxItems = Math.ceil(12_000_000 / expected);
  const keyed = { "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["title"] };
  const items = { ...withRule(rule), required: ["title"] };
  const crd = crdOf("Estimate", { list: { type: "array", maxItems, items, ...keyed } });
  const { text } = await server.request("POST", `${CRDS}?dryRun=All`, crd);
  return Math.round((Number(/by factor of ([\d.]+)x/.exec(text)?.[1]) * 10_000_000) / maxItems);
}

for (const [index, [rule, ...answers]] of RULES.entries()) {
  test(`a real server has the same outcome, cost and estimate for ${rule}`, async () => {
    const [outcome, cost, estimate] = answerOn(server.kubeVersion, answers);
    const update = await install(rule, index);
    const complaint = await update({ plain: SELF });
    if (outcome === true) assert.equal(complaint, "");
    else if (outcome === false) assert.match(complaint, /(?<!rule): refused$/);
    else
      assert.ok(
        [`: ${outcome} evaluating rule`, `: '${outcome}': call`].some((text) => complaint.includes(text)),
        complaint,
      );

    const spending = (total) => {
      const padding = "0123456789".repeat(total - cost - 7 - BALLAST.length ** 2);
      return update({ spending: { ...SELF, ballast: BALLAST, padding } });
    };
    assert.equal(await spending(1_000_000), "");
    assert.match(await spending(1_000_001), /actual cost limit exceeded/);
    assert.equal(await estimateOf(rule, estimate), estimate);
  });
}
