import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { projectWithPackage, REPOSITORY, run, scratchFolder } from "./install.js";

const project = projectWithPackage("@types/node@20");

const PROGRAM = `
import assert from "node:assert";
import { Type } from "@sinclair/typebox";
import { checkCrd, createValidator } from "crdbox";
import { createAjv } from "crdbox/ajv";
import { generateCrd } from "crdbox/crdgen";
import { pinnedImageSetCrd } from "crdbox/machineconfiguration/v1";
import { defineCrd } from "crdbox/schema";
import { describeSuites } from "crdbox/testing";

const schema = Type.Object({ spec: Type.Object({ word: Type.String({ pattern: "^\\\\pL+$" }) }) });
const crd = generateCrd(defineCrd({ group: "a.io", kind: "Sign", plural: "signs", scope: "Cluster", versions: { v1: { schema } } }));
const result = createValidator(crd).create({ apiVersion: "a.io/v1", kind: "Sign", metadata: { name: "s" }, spec: { word: "é" } });
assert.ok(result.ok && checkCrd(generateCrd(pinnedImageSetCrd)).ok && createAjv() && typeof describeSuites === "function");
const word: string = result.object.spec.word;
// @ts-expect-error The type is inferred, not any.
result.object.spec.other;
console.log(word);
`;

test("a typed program compiles and runs as ESM and as CommonJS, without the optional peer", () => {
  assert.ok(!existsSync(join(project, "node_modules/@kubernetes")));
  for (const name of ["program.mts", "program.cts"]) writeFileSync(join(project, name), PROGRAM);
  const tsc = join(REPOSITORY, "node_modules/typescript/bin/tsc");
  run(project, "node", tsc, "--strict", "--module", "nodenext", "--types", "node", "program.mts", "program.cts");
  for (const name of ["program.mjs", "program.cjs"]) assert.equal(run(project, "node", name), "é\n");
});

test("the types are found by a compiler that does not read `exports`", () => {
  writeFileSync(join(project, "classic.ts"), PROGRAM);
  const tsc = join(REPOSITORY, "node_modules/typescript/bin/tsc");
  const flags = "--noEmit --strict --module commonjs --moduleResolution node10 --ignoreDeprecations 6.0 --types node";
  assert.equal(run(project, "node", tsc, ...flags.split(" "), "classic.ts"), "");
});

test("every entry point has the same exports in both formats", () => {
  const { exports } = JSON.parse(readFileSync(join(REPOSITORY, "package.json"), "utf8"));
  for (const entry of Object.keys(exports).filter((key) => exports[key].import)) {
    const name = JSON.stringify(`crdbox${entry.slice(1)}`);
    const required = run(
      project,
      "node",
      "--input-type=commonjs",
      "-e",
      `console.log(Object.keys(require(${name})).sort().join())`,
    );
    assert.match(required, /\w/);
    assert.equal(
      run(
        project,
        "node",
        "--input-type=module",
        "-e",
        `console.log(Object.keys(await import(${name})).sort().join())`,
      ),
      required,
    );
  }
});

test("the built-in CRDs follow the gates", () => {
  const spec = {
    node: { name: "n" },
    pool: { name: "p" },
    configVersion: { desired: "c" },
    configImage: { desiredImage: `a.io/b/c@sha256:${"0".repeat(64)}` },
  };
  const node = {
    apiVersion: "machineconfiguration.openshift.io/v1",
    kind: "MachineConfigNode",
    metadata: { name: "n" },
    spec,
  };
  writeFileSync(join(project, "node.json"), JSON.stringify(node));
  const validate = (...flags) => run(project, "node_modules/.bin/crdbox", "validate", "node.json", ...flags);
  assert.match(validate("--feature-gates", "ImageModeStatusReporting=true"), /^1 valid/m);
  assert.throws(validate, ({ status, stdout }) => status === 1 && stdout.includes("ImageModeStatusReporting"));
});

async function runsItsCommands(folder: string) {
  cpSync(join(REPOSITORY, "examples/own-crd"), join(folder, "backups"), { recursive: true });
  const crdbox = (...args: string[]) => run(folder, "node_modules/.bin/crdbox", ...args);
  assert.match(crdbox("gen", "backups/backup.ts", "--out", "crds", "--feature-set", "Stable"), /1 file is up to date/);
  assert.match(crdbox("validate", "backups/nightly.yaml", "--crd", "crds"), /^1 valid, 0 invalid/m);
  assert.match(crdbox("test", "backups/tests", "--crd", "backups/backup.ts"), /^[1-9]\d* passed, 0 failed/m);

  const server = spawn("node_modules/.bin/crdbox", ["serve", "--crd", "crds", "--kubeconfig", "kubeconfig"], {
    cwd: folder,
  });
  const exited = once(server, "exit");
  try {
    while (server.exitCode === null && !existsSync(join(folder, "kubeconfig"))) await sleep(50);
    const [url] = /http:\/\/127\.0\.0\.1:\d+/.exec(readFileSync(join(folder, "kubeconfig"), "utf8")) ?? [];
    assert.equal((await (await fetch(`${url}/apis/example.com/v1/backups`)).json()).kind, "BackupList");
  } finally {
    server.kill("SIGINT");
    await exited;
  }
}

test("the packed package runs gen, validate, test and serve", () => runsItsCommands(project));

test("the package installs from a git URL, and runs them too", async () => {
  const other = scratchFolder();
  writeFileSync(join(other, "package.json"), "{}");
  run(other, "npm", "install", "--prefer-offline", "--no-audit", `git+${pathToFileURL(REPOSITORY)}`);
  await runsItsCommands(other);
  assert.ok(
    existsSync(join(other, "node_modules/crdbox/manifests/0000_80_machine-config_01_pinnedimagesets.crd.yaml")),
  );
});
