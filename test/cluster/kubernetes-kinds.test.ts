import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startControlPlane } from "../../scripts/support/control-plane.js";
import { CASES } from "../../src/kubernetes/cases.fixture.js";
import { findKubernetesKind } from "../../src/kubernetes/index.js";

const server = await startControlPlane();
after(() => server.stop());

for (const [name, body, message] of CASES) {
  test(`the server answers as the unit test expects: ${name}`, async () => {
    const { group, name: plural } = findKubernetesKind(server.kubeVersion, body.apiVersion, body.kind);
    const path = `${group ? "/apis" : "/api"}/${body.apiVersion}/namespaces/default/${plural}`;
    const { code, text } = await server.request("POST", `${path}?dryRun=All&fieldValidation=Strict`, body);
    assert.ok(message ? JSON.parse(text).message?.includes(message) : code === 201, text);
  });
}
