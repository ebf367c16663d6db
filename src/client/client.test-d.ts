import {
  type CustomObjectsApi,
  type KubeConfig,
  type KubernetesListObject,
  type KubernetesObject,
  type KubernetesObjectApi,
  makeInformer,
  type V1LabelSelector,
  type V1Node,
  type V1ObjectMeta,
} from "@kubernetes/client-node";
import { generateCrd } from "../crdgen/index.js";
import * as mc from "../machineconfiguration-v1.js";
import { createClient, installCrd } from "./index.js";
import { widgetCrd } from "./widget.fixture.js";

declare const kubeConfig: KubeConfig;
declare const pool: mc.MachineConfigPool;
declare const node: V1Node;

export async function callsAreTyped() {
  const widgets = createClient(kubeConfig, widgetCrd);
  const written = { apiVersion: "example.com/v1", kind: "Widget", metadata: {}, spec: { size: 2 } } as const;
  const widget = await widgets.create(written);
  widget.spec.color satisfies "red" | "blue";
  await widgets.updateStatus({ ...widget, status: { ready: true } });
  (await widgets.list()).items satisfies (typeof widget)[];
  for await (const { object } of widgets.watch()) object.spec.size satisfies number;
  (await createClient(kubeConfig, widgetCrd, { version: "v2" }).get("w")).apiVersion satisfies "example.com/v2";
  await installCrd(kubeConfig, generateCrd(widgetCrd));

  // @ts-expect-error: no such color
  await widgets.replace({ ...widget, spec: { size: 2, color: "green" } });
  // @ts-expect-error: another kind
  await widgets.create(pool);
  // @ts-expect-error: no such version
  createClient(kubeConfig, widgetCrd, { version: "v3" });
}

export async function ourTypesFitClientNode(objects: KubernetesObjectApi, custom: CustomObjectsApi) {
  type Objects = mc.MachineConfig | mc.MachineConfigNode | mc.MachineOSBuild | mc.MachineOSConfig | mc.PinnedImageSet;
  ((object: Objects) => object) satisfies (object: Objects) => KubernetesObject;
  pool.metadata satisfies V1ObjectMeta;
  pool.spec.nodeSelector satisfies V1LabelSelector | undefined;
  (await objects.replace(pool)) satisfies mc.MachineConfigPool;
  (await objects.read<mc.MachineConfigPool>(pool)).spec.paused satisfies boolean | undefined;
  await custom.getClusterCustomObject({ ...mc.Resources.MachineConfigPool, name: "worker" });

  const pools = createClient(kubeConfig, mc.machineConfigPoolCrd);
  (await pools.list()) satisfies mc.MachineConfigPoolList & KubernetesListObject<mc.MachineConfigPool>;
  makeInformer(kubeConfig, pools.path(), pools.list).on("add", (added: mc.MachineConfigPool) => mc.isPoolDone(added));
}

export function clientNodeTypesFitOurs(object: KubernetesObject, selector: V1LabelSelector) {
  const { next, target } = mc.planRollout(pool, { pools: [pool], nodes: [node] });
  next.map((each) => mc.retargetNode(each, target)) satisfies V1Node[];
  mc.matchesSelector(selector, node.metadata?.labels);
  if (mc.isMachineConfigPool(object)) mc.isPoolDone(object);
}
