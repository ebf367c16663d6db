import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { CoreV1Api, KubeConfig } from "@kubernetes/client-node";
import { createClient, installCrd } from "crdbox/client";
import { generateCrd } from "crdbox/crdgen";
import * as mc from "crdbox/machineconfiguration/v1";
import { type ControlPlane, startControlPlane } from "../../scripts/support/control-plane.js";
import * as make from "../../src/controller/cluster.fixture.js";

const SIZE = 12;
const kubeConfig = new KubeConfig();
const pools = createClient(kubeConfig, mc.machineConfigPoolCrd);
const mcns = createClient(kubeConfig, mc.machineConfigNodeCrd);
const sets = createClient(kubeConfig, mc.pinnedImageSetCrd);
let plane: ControlPlane;
let core: CoreV1Api;

before(async () => {
  plane = await startControlPlane();
  kubeConfig.loadFromFile(plane.kubeconfig);
  core = kubeConfig.makeApiClient(CoreV1Api);
  for (const definition of mc.machineConfigurationCrds) {
    await installCrd(kubeConfig, generateCrd(definition, { featureSet: "TechPreviewNoUpgrade" }));
  }
});
after(() => plane?.stop());

/** Plays the operator's other parts for one pool: the daemon of each node, and the controller that retargets them. */
class Simulation {
  constructor(name, gates) {
    Object.assign(this, { name, gates });
  }

  async join(index) {
    const body = make.node(`${this.name}-${index}`, "a>a Done", { roles: [this.name] });
    const node = await core.createNode({ body });
    await mcns.create(mc.machineConfigNodeFor(node, await pools.get(this.name)));
    await this.report(node, { type: "Updated", status: "True" });
    return node;
  }

  async report(node, report) {
    const mcn = await mcns.get(node.metadata.name);
    const status = mc.reportNodeCondition(mcn, report, { node, gates: this.gates, now: new Date() });
    await mcns.updateStatus({ ...mcn, status });
  }

  async pin(node, set, state) {
    const mcn = await mcns.get(node.metadata.name);
    await mcns.updateStatus({ ...mcn, status: mc.reportPinnedImageSets(mcn, [{ set, state }]) });
  }

  annotate(node, annotations) {
    Object.assign(node.metadata.annotations, make.prefixed(annotations));
    return core.replaceNode({ name: node.metadata.name, body: node });
  }

  async startNextBatch() {
    const { items: nodes } = await core.listNode();
    const { next, target } = mc.planRollout(await pools.get(this.name), { pools: [], nodes });
    const start = async (candidate) => {
      const node = await this.annotate(mc.retargetNode(candidate, target), { state: "Working" });
      await this.report(node, { type: "UpdatePrepared", status: "True" });
      return node;
    };
    return Promise.all(next.map(start));
  }

  async finish(node) {
    await this.report(await this.annotate(node, { currentConfig: "b", state: "Done" }), {
      type: "Updated",
      status: "True",
    });
  }

  /** Resolves with the pool once what `read` takes from it is as expected. */
  async reaches(read, expected) {
    for (const deadline = Date.now() + 60_000; ; await sleep(50)) {
      const pool = await pools.get(this.name);
      if (isDeepStrictEqual(read(pool), expected)) return pool;
      if (Date.now() > deadline) assert.deepEqual(read(pool), expected);
    }
  }

  synchronizes(machines, updated) {
    return this.reaches(
      (pool) => pool.status?.poolSynchronizersStatus,
      [
        {
          poolSynchronizerType: "PinnedImageSets",
          machineCount: machines,
          readyMachineCount: machines,
          updatedMachineCount: updated,
          availableMachineCount: machines,
          unavailableMachineCount: 0,
        },
      ],
    );
  }
}

async function grow(simulation) {
  const set = await sets.create(make.pinnedSet(simulation.name, 1, simulation.name));
  const join = (from, to) =>
    Promise.all(Array.from({ length: to - from }, (_, index) => simulation.join(from + index)));
  const pin = (nodes, state) => Promise.all(nodes.map((node) => simulation.pin(node, set, state)));

  await pin(await join(0, 2), "Pulled");
  await simulation.synchronizes(2, 2);
  const newcomers = await join(2, SIZE);
  await pin(newcomers.slice(5), "Pulling");
  assert.ok(mc.isPinningInProgress(await simulation.synchronizes(SIZE, 2)));
  await pin(newcomers, "Pulled");
  await simulation.synchronizes(SIZE, SIZE);
  return simulation.reaches(mc.isPoolDone, true);
}

/** Resolves with the last version of the pool that was read before its last node finished. */
async function rollOut(simulation, pool) {
  await pools.replace({ ...pool, spec: { ...pool.spec, configuration: { name: "b" } } });
  const counts = ({ status }) => [status.updatedMachineCount, status.unavailableMachineCount];
  let latest = pool;
  for (let updated = 0; updated < SIZE; ) {
    const batch = await simulation.startNextBatch();
    assert.equal(batch.length, 3);
    for (const [index, node] of batch.entries()) {
      latest = await simulation.reaches(counts, [updated++, batch.length - index]);
      await simulation.finish(node);
    }
  }
  return latest;
}

/** Every version of a pool after the given one, up to the first that reads as done. */
async function historyUntilDone({ metadata: { name, resourceVersion } }) {
  const history = [];
  for await (const { object } of pools.watch({ resourceVersion, fieldSelector: `metadata.name=${name}` })) {
    history.push(object);
    if (mc.isPoolDone(object)) return history;
  }
}

for (const [name, gates] of Object.entries({ worker: [], infra: ["ImageModeStatusReporting"] })) {
  test(`the example follows a pool as it grows and updates, with gates [${gates}]`, {
    timeout: 300_000,
  }, async (context) => {
    const command = ["--import", "tsx", "examples/pool-status-controller/main.ts", plane.kubeconfig, ...gates];
    const controller = spawn(process.execPath, command, { stdio: ["ignore", "ignore", "inherit"] });
    context.after(() => controller.kill());
    const simulation = new Simulation(name, gates);
    await pools.create(make.pool(name, { configuration: { name: "a" }, maxUnavailable: "25%" }));

    const grown = await grow(simulation);
    const beforeLastNode = await rollOut(simulation, grown);
    const history = await historyUntilDone(grown);
    const done = history.pop();

    assert.ok(mc.isConditionTrue(history[0], "Updated"), "the new spec is first stored beside a stale Updated=True");
    assert.ok(
      history.some(({ metadata }) => metadata.resourceVersion === beforeLastNode.metadata.resourceVersion),
      "the pool does not read as done before its last node has finished",
    );
    assert.ok(history.every(({ status }) => status.configuration.name === "a"));
    const { configuration, updatedMachineCount, readyMachineCount } = done.status;
    assert.deepEqual([configuration.name, updatedMachineCount, readyMachineCount], ["b", SIZE, SIZE]);
  });
}
