import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import yaml from "js-yaml";
import { poolsText } from "../../src/cli/reports/pools-text.js";
import { colorsFor } from "../../src/cli/reports/terminal.js";
import { explainPools } from "../../src/commands/pools/index.js";
import {
  Annotations,
  API_VERSION,
  machineConfigNodeFor,
  reportNodeCondition,
} from "../../src/machineconfiguration-v1.js";
import { type Figure, median, milliseconds } from "./measure.js";

const NODES = 5000;
const POOLS = ["master", "worker", "infra", "gpu", "storage"];
const ROUNDS = 5;

/** `crdbox pools` from the file to the report's text, beside parsing the same file. */
export async function poolsFigures(): Promise<Figure[]> {
  const folder = mkdtempSync(join(tmpdir(), "crdbox-bench-"));
  const items = [...POOLS.map(poolNamed), ...Array.from({ length: NODES }, (_, index) => nodeAndReport(index)).flat()];
  const dump = { apiVersion: "v1", items, kind: "List" };
  try {
    const asYaml = yaml.dump(dump, { noRefs: true, noArrayIndent: true, lineWidth: -1 });
    return [
      await figureOf(join(folder, "dump.yaml"), asYaml, "js-yaml", yaml.load),
      await figureOf(join(folder, "dump.json"), JSON.stringify(dump, null, 4), "JSON.parse", JSON.parse),
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function figureOf(file: string, text: string, parser: string, parse: (text: string) => unknown): Promise<Figure> {
  writeFileSync(file, text);
  const ours: number[] = [];
  const theirs: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const start = performance.now();
    poolsText(await explainPools([file]), colorsFor({}));
    ours.push(performance.now() - start);
    theirs.push(milliseconds(() => parse(readFileSync(file, "utf8"))));
  }
  const work = `\`pools\` on ${NODES} nodes in mid-update`;
  return {
    work,
    baseline: `${parser} on their dump`,
    ours: median(ours),
    theirs: median(theirs),
    unit: "ms",
    target: 3,
  };
}

function poolNamed(name: string) {
  const spec = {
    nodeSelector: { matchLabels: { [`node-role.kubernetes.io/${name}`]: "" } },
    configuration: { name: "new" },
    maxUnavailable: "10%",
  };
  return { apiVersion: API_VERSION, kind: "MachineConfigPool", metadata: { name }, spec };
}

function nodeAndReport(index: number) {
  const isUpdating = index % 11 === 0;
  const now = new Date();
  const times = { lastHeartbeatTime: now.toISOString(), lastTransitionTime: now.toISOString() };
  const node = {
    apiVersion: "v1",
    kind: "Node",
    metadata: {
      name: `node-${index}`,
      labels: {
        [`node-role.kubernetes.io/${POOLS[index % POOLS.length]}`]: "",
        "topology.kubernetes.io/zone": `zone-${index % 3}`,
      },
      annotations: {
        [Annotations.currentConfig]: "old",
        [Annotations.desiredConfig]: isUpdating ? "new" : "old",
        [Annotations.state]: isUpdating ? "Working" : "Done",
      },
    },
    status: {
      conditions: ["Ready", "DiskPressure", "MemoryPressure", "PIDPressure"].map((type) => ({
        type,
        status: type === "Ready" ? "True" : "False",
        ...times,
      })),
    },
  };
  const report = machineConfigNodeFor(node, undefined);
  const status = reportNodeCondition(
    report,
    { type: isUpdating ? "UpdatePrepared" : "Updated", status: "True" },
    { node, now },
  );
  return [node, { ...report, status }];
}
