// Sends the same requests, and the same kubectl commands, to a real server and to the in-memory one.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { type ControlPlane, startControlPlane } from "../../scripts/support/control-plane.js";
import { type ApiServer, startApiServer } from "../../src/server.js";
import { CRDS, EXCHANGES, KILN_CRD } from "./server/exchanges.js";
import { runKubectlScript } from "./server/kubectl.js";
import { play } from "./server/play.js";

let real: ControlPlane;
let ours: ApiServer;

before(async () => {
  real = await startControlPlane(undefined, { watchCache: true });
  ours = await startApiServer({ kubeVersion: real.kubeVersion });
  for (const server of [real, ours]) await play(server, [{ method: "POST", path: CRDS, body: KILN_CRD }]);
  await sleep(3000);
});

after(async () => {
  real.stop();
  await ours.stop();
});

for (const [name, exchanges] of Object.entries(EXCHANGES)) {
  test(`the answers are the real server's: ${name}`, async () => {
    const [expected, actual] = await Promise.all([play(real, exchanges), play(ours, exchanges)]);
    for (const [index, answer] of expected.entries()) assert.deepEqual(actual[index], answer);
  });
}

test("kubectl prints the same for both servers", async () => {
  const [expected, actual] = await Promise.all([
    runKubectlScript(readFileSync(real.kubeconfig, "utf8")),
    runKubectlScript(ours.kubeconfig),
  ]);
  assert.match(expected, /^glaze\.studio\.example\.com\/celadon condition met$/m);
  assert.equal(actual, expected);
});
