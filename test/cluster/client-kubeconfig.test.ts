// Jest cannot load client-node, which reads the files. No request is sent.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { withConnection } from "../../src/client/index.js";

const folder = mkdtempSync(join(tmpdir(), "crdbox-"));
after(() => rmSync(folder, { recursive: true }));

/** A file with a cluster and a context for each name, of which the first is the current one. */
function kubeconfig(file, names) {
  const clusters = names.map((name) => ({ name, cluster: { server: `http://127.0.0.1/${file}/${name}` } }));
  const contexts = names.map((name) => ({ name, context: { cluster: name } }));
  writeFileSync(join(folder, file), JSON.stringify({ clusters, contexts, "current-context": names[0] }));
  return join(folder, file);
}
const serverOf = (access) => withConnection(access, async ({ server }) => server);

test("of the files in KUBECONFIG, the first to define a name wins, and a missing one is passed over", async () => {
  process.env.KUBECONFIG = [join(folder, "absent"), kubeconfig("one", ["a"]), kubeconfig("two", ["b", "a"])].join(
    delimiter,
  );
  assert.equal(await serverOf({}), "http://127.0.0.1/one/a");
  assert.equal(await serverOf({ context: "b" }), "http://127.0.0.1/two/b");
  assert.equal(await serverOf({ kubeconfig: join(folder, "two"), context: "a" }), "http://127.0.0.1/two/a");
});

test("no address is guessed", async () => {
  process.env.KUBECONFIG = join(folder, "absent");
  await assert.rejects(serverOf({}), /found no kubeconfig at/);
  await assert.rejects(serverOf({ kubeconfig: kubeconfig("empty", []) }), /names no cluster/);
  await assert.rejects(serverOf({ kubeconfig: kubeconfig("one", ["a"]), context: "c" }), /has no context "c"/);
});
