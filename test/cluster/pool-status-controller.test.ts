import { after, before, test } from "node:test";
import { KubeConfig } from "@kubernetes/client-node";
import { type ControlPlane, startControlPlane } from "../../scripts/support/control-plane.js";
import { GATES_BY_POOL, growAndUpdate, installCrds, withController } from "../pool-status-controller.fixture.js";

const kubeConfig = new KubeConfig();
let plane: ControlPlane;

before(async () => {
  plane = await startControlPlane(undefined, { watchCache: true });
  kubeConfig.loadFromFile(plane.kubeconfig);
  await installCrds(kubeConfig);
});
after(() => plane?.stop());

for (const name of Object.keys(GATES_BY_POOL)) {
  test(`the example follows the pool ${name} as it grows and updates`, { timeout: 300_000 }, () =>
    withController(kubeConfig, name, growAndUpdate),
  );
}
