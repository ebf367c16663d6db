import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { folderWith } from "../files/folder.fixture.js";
import { potCrd } from "../server/server.fixture.js";
import { serve } from "./serve.js";

test("the kubeconfig is written once the CRDs are served, and the next run replaces it", async () => {
  const folder = folderWith({ "crds/pots.json": JSON.stringify(potCrd) });
  const kubeconfig = join(folder, "new/kubeconfig");
  for (const _ of [1, 2]) {
    const { server, crdNames } = await serve({ crd: [join(folder, "crds")], kubeconfig });
    const { status } = await fetch(`${server.url}/apis/example.com/v1/pots`);
    await server.stop();
    expect([status, crdNames]).toEqual([200, ["pots.example.com"]]);
    expect(readFileSync(kubeconfig, "utf8")).toContain(`server: ${server.url}\n`);
  }
  expect(readdirSync(join(folder, "new"))).toEqual(["kubeconfig"]);
});

test("the kubeconfig of another cluster is not replaced", async () => {
  const text = "clusters:\n- name: production\n- name: crdbox\n";
  const kubeconfig = join(folderWith({ config: text }), "config");
  await expect(serve({ kubeconfig })).rejects.toThrow("would be lost");
  expect(readFileSync(kubeconfig, "utf8")).toBe(text);
});

test("a CRD that a server would refuse is named with its file, and nothing is written", async () => {
  const folder = folderWith({ "pots.json": JSON.stringify({ ...potCrd, metadata: { name: "jars.example.com" } }) });
  const kubeconfig = join(folder, "kubeconfig");
  await expect(serve({ crd: [folder], kubeconfig })).rejects.toThrow(
    /pots\.json:1:1: cannot serve the CRD jars.*must be spec.names.plural/,
  );
  expect(existsSync(kubeconfig)).toBe(false);
});
