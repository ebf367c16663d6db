import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { type ControlPlane, startControlPlane } from "../../scripts/support/control-plane.js";
import { CASES } from "../../src/validation/install/cases.fixture.js";
import { checkCrd } from "../../src/validation/install/index.js";
import type { KubeVersion } from "../../src/validation/versions.js";

const INSTALL = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions?dryRun=All";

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
    const ours = checkCrd(crd, { kubeVersion: server.kubeVersion as KubeVersion });
    assert.deepEqual(
      { ok: ours.ok, errors: linesOf(ours.errors), warnings: ours.warnings },
      { ok: code === 201, errors: linesOf(JSON.parse(text).details?.causes ?? []), warnings },
    );
  });
}
