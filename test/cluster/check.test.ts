import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { type ControlPlane, startControlPlane } from "../../scripts/support/control-plane.js";
import { asStored, crdValidator, UPDATES, withWebhook } from "../../src/validation/crd-updates.fixture.js";
import { CASES } from "../../src/validation/install/cases.fixture.js";
import { crdWith } from "../../src/validation/install/crd.fixture.js";
import { checkCrd } from "../../src/validation/install/index.js";
import { settledStatus } from "../../src/validation/install/status.js";

const CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
const INSTALL = `${CRDS}?dryRun=All`;

let server: ControlPlane;
before(async () => {
  server = await startControlPlane();
});
after(() => server.stop());

/** Up to 1.33 some errors quote memory addresses. */
const linesOf = (causes: { field: string; reason: string; message: string }[]) =>
  causes.map(({ field, reason, message }) => `${field} ${reason} ${message.replace(/\(0x[\da-f]+\)/g, "(address)")}`);

for (const [title, crd] of CASES) {
  test(`checkCrd answers as a real server: ${title}`, async () => {
    const { code, text, warnings } = await server.request("POST", INSTALL, crd);
    const ours = checkCrd(crd, { kubeVersion: server.kubeVersion });
    assert.deepEqual(
      { ok: ours.ok, errors: linesOf(ours.errors), warnings: ours.warnings },
      { ok: code === 201, errors: linesOf(JSON.parse(text).details?.causes ?? []), warnings },
    );
  });
}

/** Each case gets a group of its own, so that the server's controllers leave it alone. */
function apart<Crd>(crd: Crd, label: string): Crd {
  return JSON.parse(JSON.stringify(crd).replace(/example\.com|mill\.k8s\.io/g, `${label}.$&`));
}

for (const [index, [title, before, after]] of UPDATES.entries()) {
  test(`an update of a CRD is answered as by a real server: ${title}`, async () => {
    const old = asStored(apart(before, `u${index}`));
    const { name } = old.metadata;
    Object.assign(old.metadata, { uid: `uid-${index}`, generation: 1 });
    await server.plant(`apiextensions.k8s.io/customresourcedefinitions/${name}`, old);
    const crd = apart(after, `u${index}`);
    let reply: Awaited<ReturnType<ControlPlane["request"]>>;
    do {
      crd.metadata.resourceVersion = JSON.parse(
        (await server.request("GET", `${CRDS}/${name}`)).text,
      ).metadata.resourceVersion;
      reply = await server.request("PUT", `${CRDS}/${name}?dryRun=All`, crd);
    } while (reply.code === 409);
    const theirs = JSON.parse(reply.text);
    const ours = crdValidator(server.kubeVersion).update(old, crd);
    assert.deepEqual(
      [linesOf(ours.errors ?? []), ours.warnings],
      [linesOf(theirs.details?.causes ?? []), reply.warnings],
    );
    assert.equal(ours.ok, reply.code === 200);
    if (!ours.ok) return;
    const summary = ({ spec, status, metadata }) => [spec, status.storedVersions, metadata.generation];
    assert.deepEqual(summary(ours.object), summary(theirs));
  });
}

test("names and conditions settle as on a real server", async () => {
  const named = (plural: string, kind: string, more = {}) =>
    crdWith({ names: { plural, kind, ...more } }, { name: `${plural}.example.com` });
  const annotations = { "api-approved.kubernetes.io": "unapproved, for a test" };
  const manifests = [
    named("looms", "Loom", { shortNames: ["lm"] }),
    named("frames", "Loom"),
    named("reeds", "Reed", { shortNames: ["rd", "lm", "looms"], categories: ["mill"] }),
    named("lm", "Heddle"),
    named("beams", "LoomList"),
    apart(withWebhook("Cg=="), "hook"),
    crdWith({ group: "mill.k8s.io" }, { name: "looms.mill.k8s.io", annotations }),
  ];
  const essence = ({ conditions, ...status }) => ({
    ...status,
    conditions: conditions
      ?.map(({ lastTransitionTime: _, ...rest }) => rest)
      .sort((a, b) => a.type.localeCompare(b.type)),
  });
  const stored = [];
  for (const manifest of manifests) {
    const { object } = crdValidator(server.kubeVersion).create(manifest);
    const created = JSON.parse((await server.request("POST", CRDS, manifest)).text);
    assert.deepEqual([object.spec, object.status], [created.spec, created.status]);
    object.status = settledStatus(object, stored);
    stored.push(object);
    await setTimeout(1000);
    const settled = JSON.parse((await server.request("GET", `${CRDS}/${manifest.metadata.name}`)).text);
    assert.deepEqual(essence(object.status), essence(settled.status));
  }
});
