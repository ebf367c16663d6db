// Sends random requests to crdbox and to a real server, and shrinks each disagreement.
import { Command } from "commander";
import fc from "fast-check";
import { stringifyJson } from "../../src/core/json.js";
import type { CrdManifest } from "../../src/core/manifest.js";
import { readCrdFiles } from "../../src/files/index.js";
import type { FieldValidation, Validator } from "../../src/validation/request/options.js";
import { createValidator } from "../../src/validation/request/validator.js";
import type { KubeVersion } from "../../src/validation/versions.js";
import { startControlPlane } from "../support/control-plane.js";
import { disagreement } from "./compare.js";
import { randomCrds } from "./random-crds.js";
import { type Request, requestsFor } from "./requests.js";
import { InstalledCrd } from "./server.js";

const program = new Command("npm run differential --")
  .description("Compare crdbox with the kube-apiserver in KUBEBUILDER_ASSETS")
  .argument("[crd...]", "CRD files or folders; without any, random CRDs are used")
  .option("--runs <count>", "requests per CRD", Number, 200)
  .option("--random-crds <count>", "how many random CRDs to offer the server", Number)
  .option("--seed <number>", "the seed of all random choices", Number, 1)
  .option("--shrink-seconds <seconds>", "how long to shrink each disagreement", Number, 10)
  .parse();
const options = program.opts<{ runs: number; randomCrds?: number; seed: number; shrinkSeconds: number }>();
const given = program.args.length > 0 ? readCrdFiles(program.args).map(({ manifest }) => manifest) : [];
const crds = [...given, ...randomCrds(options.randomCrds ?? (given.length > 0 ? 0 : 50), options.seed)];

process.once("SIGINT", () => process.exit(130));
const plane = await startControlPlane();
const tally = { crds: 0, refusedCrds: 0, requests: 0, accepted: 0, disagreements: 0 };

async function compareOn(crd: CrdManifest, server: InstalledCrd, seed: number): Promise<void> {
  const validators: Partial<Record<FieldValidation, Validator>> = {};
  const answer = ({ operation, fieldValidation, old, object }: Request) => {
    validators[fieldValidation] ??= createValidator(crd, {
      kubeVersion: plane.kubeVersion as KubeVersion,
      fieldValidation,
    });
    const validator = validators[fieldValidation];
    return operation === "create" ? validator.create(object) : validator[operation](old, object);
  };
  let shrinkUntil = Number.POSITIVE_INFINITY;
  const property = fc.asyncProperty(requestsFor(crd), async (request) => {
    if (Date.now() > shrinkUntil) return;
    const ours = answer(request);
    if (shrinkUntil === Number.POSITIVE_INFINITY) {
      tally.requests++;
      if (ours.ok) tally.accepted++;
    }
    const difference = await disagreement(request, ours, () => server.ask(request));
    if (!difference) return;
    shrinkUntil = Math.min(shrinkUntil, Date.now() + options.shrinkSeconds * 1000);
    throw new Error(difference);
  });
  const { failed, counterexample, errorInstance } = await fc.check(property, {
    seed,
    numRuns: options.runs,
    unbiased: true,
  });
  if (!failed) return;
  tally.disagreements++;
  console.log(
    `\n${crd.metadata.name}\n  request: ${stringifyJson(counterexample?.[0])}\n${(errorInstance as Error).message}`,
  );
  if (!given.includes(crd)) console.log(`  versions: ${stringifyJson(crd.spec.versions)}`);
}

for (const [index, crd] of crds.entries()) {
  const server = await InstalledCrd.install(plane, crd);
  if (typeof server === "string") {
    tally.refusedCrds++;
    if (given.includes(crd)) console.log(`skipped, because the server refuses it: ${server}`);
    continue;
  }
  tally.crds++;
  await compareOn(crd, server, options.seed + index);
  await server.uninstall();
}
plane.stop();
console.log(
  `\nKubernetes ${plane.kubeVersion}, seed ${options.seed}: ${tally.requests} requests (${tally.accepted} accepted) on ${tally.crds} CRDs ` +
    `(${tally.refusedCrds} more were refused), ${tally.disagreements} disagreements`,
);
process.exitCode = tally.disagreements === 0 && tally.requests > 0 ? 0 : 1;
