// @kubernetes/client-node, unchanged, gets the same from the in-memory server as from a real one.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import {
  CoreV1Api,
  KubeConfig,
  KubernetesObjectApi,
  makeInformer,
  PatchStrategy,
  VersionApi,
} from "@kubernetes/client-node";
import { startControlPlane } from "../../scripts/support/control-plane.js";
import { startApiServer } from "../../src/server.js";

async function exercise(kubeconfig: string) {
  const config = new KubeConfig();
  config.loadFromString(kubeconfig);
  const [core, objects] = [config.makeApiClient(CoreV1Api), KubernetesObjectApi.makeApiClient(config)];
  const namespace = "shed";
  await core.createNamespace({ body: { metadata: { name: namespace } } });

  const seen: string[] = [];
  const informer = makeInformer(config, "/api/v1/namespaces/shed/configmaps", () =>
    core.listNamespacedConfigMap({ namespace }),
  );
  for (const verb of ["add", "update", "delete"] as const) {
    informer.on(verb, ({ data }) => seen.push(`${verb} ${JSON.stringify(data)}`));
  }
  await informer.start();

  const map = (data: object) => ({ apiVersion: "v1", kind: "ConfigMap", metadata: { name: "a", namespace }, data });
  await objects.create(map({ a: "1" }));
  await objects.patch(map({ b: "2" }));
  await objects.patch(map({ c: "3" }), undefined, undefined, "potter", true, PatchStrategy.ServerSideApply);
  await core.patchNamespacedConfigMap({ namespace, name: "a", body: [{ op: "remove", path: "/data/a" }] });
  await objects.delete(map({}));
  await assert.rejects(core.readNamespacedConfigMap({ namespace, name: "a" }), { code: 404 });
  for (let tries = 0; seen.length < 5 && tries < 100; tries++) await sleep(100);
  await informer.stop();
  return { seen, minor: (await config.makeApiClient(VersionApi).getCode()).minor };
}

test("client-node's calls and informer work alike on both servers", async (context) => {
  const real = await startControlPlane();
  context.after(() => real.stop());
  const ours = await startApiServer({ kubeVersion: real.kubeVersion });
  context.after(() => ours.stop());
  const expected = await exercise(readFileSync(real.kubeconfig, "utf8"));
  assert.equal(expected.seen.length, 5);
  assert.deepEqual(await exercise(ours.kubeconfig), expected);
});
