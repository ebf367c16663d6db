import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { backupCrd } from "../../examples/own-crd/backup.js";
import { type ControlPlane, startControlPlane } from "../../scripts/support/control-plane.js";
import { generateVariants } from "../../src/crdgen/index.js";
import { machineConfigurationCrds } from "../../src/types/index.js";

// Variants share a name, and a dry run puts each through all of the server's checks without keeping it.
const INSTALL = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions?dryRun=All&fieldValidation=Strict";

let server: ControlPlane;
before(async () => {
  server = await startControlPlane();
});
after(() => server.stop());

for (const { fileName, manifest } of [...machineConfigurationCrds, backupCrd].flatMap((crd) => generateVariants(crd))) {
  test(`a real server installs ${fileName}`, async () => {
    const { code, text } = await server.request("POST", INSTALL, manifest);
    assert.equal(code, 201, text);
    assert.deepEqual(JSON.parse(text).spec.versions, manifest.spec.versions);
  });
}
