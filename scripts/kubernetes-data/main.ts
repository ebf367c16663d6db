// Writes data/kubernetes/VERSION.json.gz: the kinds and types of one Kubernetes version, without descriptions.
import { readFileSync, writeFileSync } from "node:fs";
import { gunzipSync, gzipSync } from "node:zlib";
import { Command } from "commander";
import { kubernetesRelease, releaseFile } from "../../src/kubernetes/release.js";
import { startControlPlane } from "../support/control-plane.js";
import { carryChecks, probeChecks } from "./checks.js";
import { downloadApi, type PublishedApi, toRelease } from "./published-api.js";

const program = new Command("npm run gen-kubernetes --")
  .description("With no arguments, asks the server in KUBEBUILDER_ASSETS.")
  .argument("[version]", "a version of which no server is at hand; the one before it must have its data")
  .argument("[file]", "its { discovery, schemas }, as gzipped JSON")
  .parse();

async function fromServer() {
  const server = await startControlPlane();
  const release = toRelease(await downloadApi(server));
  // No Pod is validated until its service account exists.
  await server.request("POST", "/api/v1/namespaces/default/serviceaccounts", { metadata: { name: "default" } });
  for (const kind of release.kinds) kind.checks = await probeChecks(server, kind, release);
  server.stop();
  return { version: server.kubeVersion, release };
}

function fromFile(version: string, file: string) {
  const release = toRelease(JSON.parse(gunzipSync(readFileSync(file)).toString()) as PublishedApi);
  const earlier = kubernetesRelease(version.replace(/\d+$/, (minor) => `${Number(minor) - 1}`));
  for (const kind of release.kinds) kind.checks = carryChecks(kind, release, earlier);
  // Neither OpenAPI nor discovery shows that a Service's name may start with a digit from 1.36 on.
  const service = release.kinds.find(({ kind }) => kind === "Service");
  if (service && version === "1.36") service.checks.name = "label";
  return { version, release };
}

const [wanted, file] = program.args;
const { version, release } = wanted ? fromFile(wanted, file ?? program.error("name a file")) : await fromServer();
writeFileSync(releaseFile(version), gzipSync(JSON.stringify(release), { level: 9 }));
console.log(`${version}: ${release.kinds.length} kinds, ${Object.keys(release.types).length} types`);
