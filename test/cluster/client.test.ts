import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { rootCertificates } from "node:tls";
import { ApiextensionsV1Api, CustomObjectsApi, KubeConfig } from "@kubernetes/client-node";
import { createValidator } from "crdbox";
import { controllerOf, createClient, fieldErrorsOf, installCrd, retryOnConflict, setOwner } from "crdbox/client";
import { generateCrd } from "crdbox/crdgen";
import { machineConfigurationCrds } from "crdbox/machineconfiguration/v1";
import { type ControlPlane, startControlPlane } from "../../scripts/support/control-plane.js";
import { widgetCrd } from "../../src/client/widget.fixture.js";

const CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
const manifest = generateCrd(widgetCrd);
const kubeConfig = new KubeConfig();
const warnings = [];
const widgets = createClient(kubeConfig, widgetCrd, { onWarning: (warning) => warnings.push(warning) });
let plane: ControlPlane;

function widget(name, spec = {}, metadata = {}) {
  return { apiVersion: "example.com/v1", kind: "Widget", metadata: { name, ...metadata }, spec: { size: 2, ...spec } };
}

const storedCrd = async (name) => JSON.parse((await plane.request("GET", `${CRDS}/${name}`)).text);
const schemaOf = (crd) => crd.spec.versions[0].schema.openAPIV3Schema;
const namesOf = ({ items }) => items.map(({ metadata }) => metadata.name);

before(async () => {
  plane = await startControlPlane(undefined, { watchCache: true });
  kubeConfig.loadFromFile(plane.kubeconfig);
  await installCrd(kubeConfig, manifest);
});
after(() => plane?.stop());

test("installCrd stores every schema as it is", async () => {
  for (const definition of [widgetCrd, ...machineConfigurationCrds]) {
    const crd = generateCrd(definition);
    await installCrd(kubeConfig, crd);
    assert.deepEqual(schemaOf(await storedCrd(definition.name)), schemaOf(crd));
  }
});

test("installCrd restores what client-node's own call drops, and keeps the labels of others", async () => {
  const { name } = widgetCrd;
  const { metadata } = await storedCrd(name);
  const body = { ...manifest, metadata: { ...metadata, labels: { owner: "other" } } };
  await kubeConfig.makeApiClient(ApiextensionsV1Api).replaceCustomResourceDefinition({ name, body });
  assert.deepEqual(schemaOf(await storedCrd(name)).properties.spec.properties.color, { type: "string" });

  await installCrd(kubeConfig, manifest);
  const stored = await storedCrd(name);
  assert.deepEqual([schemaOf(stored), stored.metadata.labels], [schemaOf(manifest), { owner: "other" }]);
});

test("installCrd says why a CRD is not served", async () => {
  const renamed = (plural, names) => ({
    ...manifest,
    metadata: { name: `${plural}.example.com` },
    spec: { ...manifest.spec, names: { plural, ...names } },
  });
  await assert.rejects(installCrd(kubeConfig, renamed("rivals", { kind: "Widget" })), /its names are refused/);
  await assert.rejects(installCrd(kubeConfig, renamed("typos", { kind: "Typo", shortName: "t" })), /unknown field/);
  await assert.rejects(installCrd(kubeConfig, renamed("blanks", {})), (error) =>
    error.errors.some(({ field }) => field === "spec.names.kind"),
  );
});

test("an object goes through its life with its defaults and 64-bit integers", async () => {
  const serial = 2n ** 53n + 1n;
  const created = await widgets.create(widget("life", { serial }));
  assert.deepEqual(created.spec, { size: 2, color: "red", serial });

  const replaced = await widgets.replace({ ...created, spec: { ...created.spec, size: 4 } });
  await assert.rejects(widgets.replace(created), { name: "ApiError", code: 409, reason: "Conflict", errors: [] });
  await widgets.updateStatus({ ...replaced, status: { ready: true } });
  const { spec, status, metadata } = await widgets.get("life");
  assert.deepEqual([spec, status, metadata.generation], [{ size: 4, color: "red", serial }, { ready: true }, 2]);

  await widgets.delete("life");
  await assert.rejects(widgets.get("life"), { code: 404, reason: "NotFound" });
});

test("lists select, page and span namespaces", async () => {
  const labels = { listed: "yes" };
  await widgets.create(widget("a", {}, { labels }));
  await widgets.create(widget("b", {}, { labels, namespace: "kube-system" }));
  await widgets.create(widget("unlisted"));
  const query = { labelSelector: "listed=yes", allNamespaces: true };
  assert.deepEqual(namesOf(await widgets.list({ labelSelector: "listed=yes" })), ["a"]);
  const first = await widgets.list({ ...query, limit: 1 });
  const rest = await widgets.list({ ...query, continue: first.metadata.continue });
  assert.deepEqual([namesOf(first), namesOf(rest)], [["a"], ["b"]]);
});

test("a dry run warns of an unknown field, and stores nothing", async () => {
  await widgets.create(widget("dry", { größe: 1 }), { dryRun: true });
  assert.deepEqual(warnings, ['unknown field "spec.größe"']);
  await assert.rejects(widgets.get("dry"), { code: 404 });
  await assert.rejects(widgets.create(widget("dry", { größe: 1 }), { fieldValidation: "Strict" }), { code: 400 });
});

test("a 422 has the errors that the validator gives, through either client", async () => {
  const validator = createValidator(manifest, { kubeVersion: plane.kubeVersion });
  const custom = kubeConfig.makeApiClient(CustomObjectsApi);
  const where = { group: "example.com", version: "v1", plural: "widgets", namespace: "default" };
  const specs = [
    { size: 3 },
    { color: "green" },
    { tags: ["a", "a"] },
    { hosts: { "a.b": [1, 70000] } },
    { code: "c" },
  ];
  for (const body of specs.map((spec) => widget("bad", spec))) {
    const { errors, message } = validator.create(body);
    await assert.rejects(widgets.create(body), { code: 422, errors, message });
    const thrown = await custom.createNamespacedCustomObject({ ...where, body }).catch((error) => error);
    assert.deepEqual(fieldErrorsOf(thrown, body), errors);
  }
});

test("a watch gives what exists, then each change, until it is aborted", { timeout: 60_000 }, async () => {
  const created = await widgets.create(widget("watched"));
  const abort = new AbortController();
  const steps = [
    () => widgets.replace({ ...created, spec: { size: 4 } }),
    () => widgets.delete("watched"),
    () => setTimeout(() => abort.abort()),
  ];
  const seen = [];
  for await (const { type, object } of widgets.watch({
    fieldSelector: "metadata.name=watched",
    signal: abort.signal,
  })) {
    seen.push(`${type} ${object.spec.size}`);
    await steps.shift()();
  }
  assert.deepEqual(seen, ["ADDED 2", "MODIFIED 4", "DELETED 4"]);
});

test("a delete takes a dry run, preconditions and a propagation policy", async () => {
  const { metadata } = await widgets.create(widget("doomed"));
  await widgets.delete("doomed", { dryRun: true });
  await assert.rejects(widgets.delete("doomed", { preconditions: { uid: "other" } }), { code: 409 });
  await assert.rejects(widgets.delete("doomed", { preconditions: { resourceVersion: "1" } }), { code: 409 });
  assert.deepEqual((await widgets.get("doomed")).metadata, metadata);
  await widgets.delete("doomed", { preconditions: { uid: metadata.uid }, propagationPolicy: "Orphan" });
  assert.deepEqual((await widgets.get("doomed")).metadata.finalizers, ["orphan"]);
});

test("deleteCollection deletes what it selects, and a list pages by itself", async () => {
  const names = ["c1", "c2", "c3", "c4", "c5"];
  for (const name of names) await widgets.create(widget(name, {}, { labels: { batch: name === "c5" ? "b" : "a" } }));
  await widgets.deleteCollection({ labelSelector: "batch", dryRun: true });
  assert.deepEqual(namesOf(await widgets.list({ labelSelector: "batch", pageSize: 2 })), names);
  await widgets.deleteCollection({ labelSelector: "batch=a" });
  assert.deepEqual(namesOf(await widgets.list({ labelSelector: "batch" })), ["c5"]);
});

test("patches change the object and its status", async () => {
  await widgets.create(widget("patched", { code: "a", tags: ["x"] }));
  await widgets.patch("patched", { spec: { size: 4, code: null } });
  await widgets.patch("patched", [{ op: "add", path: "/spec/tags/-", value: "y" }]);
  await widgets.patch("patched", { spec: { size: 8 } }, { dryRun: true });
  const { spec, status } = await widgets.patchStatus("patched", { status: { ready: true } });
  assert.deepEqual([spec, status], [{ size: 4, color: "red", tags: ["x", "y"] }, { ready: true }]);
});

test("an apply creates, conflicts, forces and lets go", async () => {
  const mine = createClient(kubeConfig, manifest, { fieldManager: "mine" });
  const metadata = { name: "applied" };
  await mine.apply({ metadata, spec: { size: 2, code: "a", serial: 2n ** 53n + 1n } });
  assert.equal((await mine.get("applied")).spec.serial, 2n ** 53n + 1n);
  const rival = [{ metadata, spec: { size: 4 } }, { fieldManager: "rival" }];
  await assert.rejects(widgets.apply(...rival), { code: 409, message: /conflict with "mine": .spec.size/ });
  await widgets.apply(rival[0], { ...rival[1], force: true });
  await mine.apply({ metadata });
  const { spec, status } = await mine.applyStatus({ metadata, status: { ready: true } });
  assert.deepEqual([spec, status], [{ size: 4, color: "red" }, { ready: true }]);
});

test("writers that retry on a conflict lose no change", async () => {
  await widgets.create(widget("counter", { size: 0 }));
  const increment = async () => {
    const stored = await widgets.get("counter");
    return widgets.replace({ ...stored, spec: { size: stored.spec.size + 2 } });
  };
  await Promise.all(Array.from({ length: 8 }, () => retryOnConflict(increment)));
  assert.equal((await widgets.get("counter")).spec.size, 16);
});

test("a watch outlives updates of its CRD, and misses nothing", { timeout: 60_000 }, async () => {
  await widgets.create(widget("steady", { size: 0 }));
  const sizes = [];
  for await (const { object } of widgets.watch({ fieldSelector: "metadata.name=steady" })) {
    if (sizes.push(object.spec.size) === 4) break;
    const changed = structuredClone(manifest);
    schemaOf(changed).description = `revision ${sizes.length}`;
    await installCrd(kubeConfig, changed);
    await sleep(1500);
    await widgets.patch("steady", { spec: { size: object.spec.size + 2 } });
  }
  assert.deepEqual(sizes, [0, 2, 4, 6]);
});

test("installCrd keeps an injected caBundle, until the manifest has its own or no webhook", async () => {
  const name = "hooks.example.com";
  const hooked = (clientConfig) => ({
    ...manifest,
    metadata: { name },
    spec: {
      ...manifest.spec,
      names: { plural: "hooks", kind: "Hook" },
      conversion: clientConfig && { strategy: "Webhook", webhook: { conversionReviewVersions: ["v1"], clientConfig } },
    },
  });
  const bundleAfter = async (clientConfig) => {
    await installCrd(kubeConfig, hooked(clientConfig));
    return (await storedCrd(name)).spec.conversion.webhook?.clientConfig.caBundle;
  };
  const service = { namespace: "default", name: "converter" };
  const [first, second] = rootCertificates.map((pem) => btoa(pem));
  await bundleAfter({ service, caBundle: first });
  assert.equal(await bundleAfter({ service }), first);
  assert.equal(await bundleAfter({ service, caBundle: second }), second);
  assert.equal(await bundleAfter(undefined), undefined);
});

test("Kubernetes' own kinds are served, and a list's items say what they are", async () => {
  const maps = createClient(kubeConfig, "ConfigMap", { fieldManager: "mine" });
  const owner = await widgets.create(widget("owner"));
  await maps.apply(setOwner({ metadata: { name: "owned" }, data: { a: "1" } }, owner));
  const [listed] = (await maps.list({ fieldSelector: "metadata.name=owned" })).items;
  assert.deepEqual([listed.apiVersion, listed.kind, listed.data], ["v1", "ConfigMap", { a: "1" }]);
  assert.equal(controllerOf(listed).uid, owner.metadata.uid);
  await maps.delete("owned", { dryRun: true });
  await maps.deleteCollection({ fieldSelector: "metadata.name=owned", dryRun: true });
  assert.deepEqual(await maps.get("owned"), listed);
});
