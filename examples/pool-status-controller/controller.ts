import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import {
  CoreV1Api,
  type KubeConfig,
  type KubernetesObject,
  type ListPromise,
  ListWatch,
  Watch,
} from "@kubernetes/client-node";
import { ApiError, createClient } from "crdbox/client";
import {
  type ClusterState,
  computePoolStatus,
  type FeatureGate,
  isPoolDone,
  type MachineConfigPool,
  machineConfigNodeCrd,
  machineConfigPoolCrd,
  machineOSBuildCrd,
  machineOSConfigCrd,
  pinnedImageSetCrd,
} from "crdbox/machineconfiguration/v1";

const RETRY_MS = 1000;

/** Keeps the status of every pool up to date, until the process ends. */
export async function runController(kubeConfig: KubeConfig, gates: FeatureGate[]): Promise<never> {
  const poolClient = createClient(kubeConfig, machineConfigPoolCrd);
  const core = kubeConfig.makeApiClient(CoreV1Api);
  let wake = () => {};

  /** Resolves once the cache is full. A pass over half of the nodes could report a pool as updated. */
  async function cacheOf<T extends KubernetesObject>(source: { path(): string; list: ListPromise<T> }) {
    const informer = new ListWatch(source.path(), new Watch(kubeConfig), () => source.list(), false);
    informer.on("change", () => wake());
    // client-node's informers stay stopped after an error.
    informer.on("error", (error) => {
      console.error(`${source.path()}: ${error}`);
      setTimeout(() => informer.start(), RETRY_MS);
    });
    await informer.start();
    while (!informer.latestResourceVersion()) await sleep(RETRY_MS);
    return informer;
  }

  async function syncPool(pool: MachineConfigPool, cluster: ClusterState) {
    const status = computePoolStatus(pool, cluster, new Date());
    if (!status || isDeepStrictEqual(status, pool.status)) return;
    // The write carries the pool's resourceVersion, so it fails if the spec has changed since it was read.
    const written = await poolClient.updateStatus({ ...pool, status });
    const progress = `${status.updatedMachineCount} of ${status.machineCount} updated`;
    console.log(`${pool.metadata.name}: ${progress}${isPoolDone(written) ? ", done" : ""}`);
  }

  const [pools, nodes, machineConfigNodes, pinnedImageSets, machineOSConfigs, machineOSBuilds] = await Promise.all([
    cacheOf(poolClient),
    cacheOf({ path: () => "/api/v1/nodes", list: () => core.listNode() }),
    cacheOf(createClient(kubeConfig, machineConfigNodeCrd)),
    cacheOf(createClient(kubeConfig, pinnedImageSetCrd)),
    cacheOf(createClient(kubeConfig, machineOSConfigCrd)),
    cacheOf(createClient(kubeConfig, machineOSBuildCrd)),
  ]);

  while (true) {
    // Changes that arrive during a pass add up to one more pass.
    const changed = new Promise<void>((resolve) => {
      wake = resolve;
    });
    const cluster: ClusterState = {
      pools: pools.list(),
      nodes: nodes.list(),
      machineConfigNodes: machineConfigNodes.list(),
      pinnedImageSets: pinnedImageSets.list(),
      machineOSConfigs: machineOSConfigs.list(),
      machineOSBuilds: machineOSBuilds.list(),
      gates,
    };
    for (const pool of cluster.pools) {
      await syncPool(pool, cluster).catch((error) => {
        // After a conflict the newer pool is on its way, and brings another pass.
        if (error instanceof ApiError && error.code === 409) return;
        console.error(`${pool.metadata.name}: ${error}`);
        setTimeout(() => wake(), RETRY_MS);
      });
    }
    await changed;
  }
}
