// `crdbox serve` beside etcd and kube-apiserver. Each runs in processes of its own, and gets the same requests.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { CrdManifest, JsonObject } from "../../src/core/index.js";
import { type Requester, requesterFor, startControlPlane } from "../support/control-plane.js";
import { type Figure, median } from "./measure.js";

const ROUNDS = 3;
const OBJECTS = 1000;
/** As many as a controller with a few workers has in flight. */
const WRITERS = 4;

const port = {
  type: "object",
  required: ["name"],
  properties: { name: { type: "string" }, port: { type: "integer" } },
};
const spec = {
  type: "object",
  "x-kubernetes-validations": [{ rule: "self.size <= 100" }],
  properties: {
    size: { type: "integer", default: 1 },
    image: { type: "string", pattern: "^[a-z./:0-9]+$" },
    ports: { type: "array", items: port, "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["name"] },
  },
};
const CRD: CrdManifest = {
  apiVersion: "apiextensions.k8s.io/v1",
  kind: "CustomResourceDefinition",
  metadata: { name: "apps.example.com" },
  spec: {
    group: "example.com",
    scope: "Namespaced",
    names: { kind: "App", plural: "apps" },
    versions: [
      {
        name: "v1",
        served: true,
        storage: true,
        schema: { openAPIV3Schema: { type: "object", properties: { spec } } },
      },
    ],
  },
};
const APPS = "/apis/example.com/v1/namespaces/default/apps";

function app(name: string, size = 1): JsonObject {
  const ports = [
    { name: "http", port: 80 },
    { name: "metrics", port: 9090 },
  ];
  return {
    apiVersion: "example.com/v1",
    kind: "App",
    metadata: { name, labels: { tier: "web" } },
    spec: { size, image: "example.com/app:1", ports },
  };
}

interface Running {
  url: string;
  token?: string;
  pids: number[];
  stop(): void;
}

async function startOurs(): Promise<Running> {
  // Reading extra certificates slows every start of Node.
  const { NODE_EXTRA_CA_CERTS, ...env } = process.env;
  const args = ["dist/cjs/cli/main.js", "serve", "--output", "json"];
  const child = spawn(process.execPath, args, { env, stdio: ["ignore", "pipe", "inherit"] });
  const [line] = await once(child.stdout, "data");
  return { url: JSON.parse(String(line)).url, pids: [child.pid ?? 0], stop: () => child.kill() };
}

function residentMebibytes(pids: number[]): number {
  const sizes = execFileSync("ps", ["-o", "rss=", "-p", pids.join(",")], { encoding: "utf8" })
    .trim()
    .split(/\s+/);
  return sizes.reduce((sum, size) => sum + Number(size), 0) / 1024;
}

/** Creates, patches and applies a batch of objects, and gives the milliseconds that each write took. */
async function timeWrites({ request }: Requester, prefix: string): Promise<number> {
  const send: Requester["request"] = async (...call) => {
    const reply = await request(...call);
    if (reply.code >= 300) throw new Error(`${call[0]} ${call[1]} was refused: ${reply.text}`);
    return reply;
  };
  const writer = async (_: unknown, first: number) => {
    for (let index = first; index < OBJECTS; index += WRITERS) {
      const name = `${prefix}-${index}`;
      await send("POST", APPS, app(name));
      await send("PATCH", `${APPS}/${name}`, { spec: { size: 2 } }, "application/merge-patch+json");
      await send("PATCH", `${APPS}/${name}?fieldManager=b&force=true`, app(name, 3), "application/apply-patch+yaml");
    }
  };
  const began = performance.now();
  await Promise.all(Array.from({ length: WRITERS }, writer));
  return (performance.now() - began) / (3 * OBJECTS);
}

async function measure(start: () => Promise<Running>) {
  const began = performance.now();
  const server = await start();
  const requester = requesterFor(server.url, server.token);
  try {
    await requester.request("POST", "/apis/apiextensions.k8s.io/v1/customresourcedefinitions", CRD);
    for (let tries = 0; (await requester.request("POST", APPS, app("first"))).code !== 201; tries++) {
      if (tries > 3000) throw new Error("the CRD is not served");
      await sleep(10);
    }
    const startup = performance.now() - began;
    const memory = residentMebibytes(server.pids);
    // The first batch warms both up, and outlasts the time in which a real server holds back a new kind's creates.
    await timeWrites(requester, "early");
    const write = await timeWrites(requester, "late");
    return { startup, memory, write, laterMemory: residentMebibytes(server.pids) };
  } finally {
    requester.close();
    server.stop();
  }
}

export async function serverFigures(): Promise<Figure[]> {
  const rounds: Record<"ours" | "theirs", Awaited<ReturnType<typeof measure>>>[] = [];
  while (rounds.length < ROUNDS) {
    rounds.push({
      ours: await measure(startOurs),
      theirs: await measure(() => startControlPlane(undefined, { watchCache: true })),
    });
  }
  const figure = (key: keyof (typeof rounds)[number]["ours"], work: string, unit: string, target: number): Figure => ({
    work: `serve: ${work}`,
    baseline: "etcd and kube-apiserver",
    ours: median(rounds.map(({ ours }) => ours[key])),
    theirs: median(rounds.map(({ theirs }) => theirs[key])),
    unit,
    target,
  });
  return [
    figure("startup", "from process start to the first accepted object", "ms", 1 / 20),
    figure("memory", "memory by then", "MiB", 1 / 3),
    figure("write", `a create, patch or apply, ${WRITERS} at a time`, "ms", 1 / 5),
    figure("laterMemory", `memory after ${6 * OBJECTS} writes`, "MiB", 1 / 3),
  ];
}
