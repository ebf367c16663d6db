import { once } from "node:events";
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { pull } from "../../src/commands/pull/pull.js";
import type { CrdManifest } from "../../src/core/index.js";
import { generateCrd } from "../../src/crdgen/index.js";
import { machineConfigNodeCrd } from "../../src/types/index.js";
import { stringifyYaml } from "../../src/yaml/index.js";
import { alternate, type Figure, milliseconds, runNode } from "./measure.js";
import { machineConfigNode } from "./objects.js";

const [CRDS, USED_CRDS, OBJECTS] = [160, 7, 21];
/** Makes each CRD about 88 kB, and all of them 14 MB. */
const SPARE_COPIES = 3;

const groupOf = (number: number) => `group${number}.bench.example.com`;

/** The largest built-in kind in a group of its own, with fields that no object sets. */
function largeCrd(number: number): CrdManifest {
  const crd = generateCrd(machineConfigNodeCrd, { featureSet: "TechPreviewNoUpgrade" });
  const fields = crd.spec.versions[0]?.schema?.openAPIV3Schema?.properties ?? {};
  for (let copy = 0; copy < SPARE_COPIES; copy++) fields[`spare${copy}`] = { type: "object", ...fields.status };
  const group = groupOf(number);
  return { ...crd, metadata: { name: `machineconfignodes.${group}` }, spec: { ...crd.spec, group } };
}

async function pullInto(out: string, items: CrdManifest[]): Promise<void> {
  const server = createServer((_, response) => response.end(JSON.stringify({ metadata: {}, items, groups: [] })));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  await pull({ out, kubeconfig: { url } }).finally(() => server.close().closeAllConnections());
}

/** The everyday run: a few objects, and all the CRDs of a cluster. */
export async function catalogueFigures(folder: string): Promise<Figure[]> {
  const [all, used, objects] = [join(folder, "all-crds"), join(folder, "used-crds"), join(folder, "objects.yaml")];
  const crds = Array.from({ length: CRDS }, (_, number) => largeCrd(number));
  await pullInto(all, crds);
  mkdirSync(used);
  for (const { metadata } of crds.slice(0, USED_CRDS)) {
    copyFileSync(join(all, `${metadata.name}.yaml`), join(used, `${metadata.name}.yaml`));
  }
  const objectText = (_: unknown, index: number) =>
    stringifyYaml({ ...machineConfigNode(), apiVersion: `${groupOf(index % USED_CRDS)}/v1` });
  writeFileSync(objects, Array.from({ length: OBJECTS }, objectText).join("---\n"));

  const timeOf =
    (...args: string[]) =>
    () =>
      milliseconds(() => runNode(args));
  const validate = (crds: string) => timeOf("dist/cjs/cli/main.js", "validate", objects, "--crd", crds);
  const figure = { work: `validate, ${OBJECTS} objects beside ${CRDS} pulled CRDs`, unit: "ms" };
  return [
    {
      ...figure,
      baseline: `only the ${USED_CRDS} that are used`,
      target: 1.5,
      ...alternate(15, validate(all), validate(used)),
    },
    { ...figure, baseline: "node -e 0", target: 5, ...alternate(15, validate(all), timeOf("-e", "0")) },
  ];
}
