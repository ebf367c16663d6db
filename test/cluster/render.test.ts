// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are Flux's variables
// `validate --render` with the kustomize that is built into kubectl. No server is needed.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { after, test } from "node:test";
import type { ValidateOptions } from "../../src/commands/validate/options.js";
import { validateRepository } from "../../src/commands/validate/validate.js";

assert.ok(process.env.KUBEBUILDER_ASSETS, "set KUBEBUILDER_ASSETS to a folder that holds kubectl");
process.env.PATH = process.env.KUBEBUILDER_ASSETS + delimiter + process.env.PATH;
const scratch = realpathSync(mkdtempSync(join(tmpdir(), "crdbox-")));
after(() => rmSync(scratch, { recursive: true }));

const CRD = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: ovens.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Oven, plural: ovens}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              required: [heat]
              properties:
                heat: {type: integer}
                fuel: {type: string, x-kubernetes-validations: [{rule: self == oldSelf, message: fuel is immutable}]}
`;
const oven = (spec: string) => `apiVersion: example.com/v1\nkind: Oven\nmetadata: {name: east}\nspec:\n  ${spec}\n`;
const flux = (name: string, spec: string) => `apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: ${name}, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
  ${spec}
`;

function write(files: Record<string, string>): void {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(name), { recursive: true });
    writeFileSync(name, text);
  }
}

/** Makes a repository with one commit, and goes there. */
function repository(files: Record<string, string>): void {
  process.chdir(mkdtempSync(join(scratch, "repository-")));
  write({ "crd.yaml": CRD, ...files });
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];
  for (const args of [["init"], ["add", "."], ["commit", "-m", "old"]]) {
    execFileSync("git", [...identity, ...args], { stdio: "ignore" });
  }
}

/** A line for each object that was judged. */
async function outline(options: ValidateOptions = {}): Promise<string[]> {
  const lines: string[] = [];
  for await (const result of validateRepository(["."], { render: true, ignoreMissingSchemas: true, ...options })) {
    if ("level" in result || result.status === "skipped") continue;
    const [error] = result.errors;
    const finding = error && `${error.file ?? result.file}:${error.line} ${error.message.split(": ").at(-1)}`;
    lines.push([result.overlay, result.operation, finding].filter(Boolean).join(" "));
  }
  return lines;
}

const OVERLAYS = {
  "base/oven.yaml": oven("fuel: wood"),
  "base/kustomization.yaml": "resources: [oven.yaml]",
  "prod/kustomization.yaml": "namespace: prod\nresources: [../base]\npatches: [{path: patch.yaml}]",
  "prod/patch.yaml": oven("heat: 200"),
};

test("overlays are built on both sides of --old-ref, and a new one creates", async () => {
  repository(OVERLAYS);
  write({
    "prod/patch.yaml": oven("heat: 200\n  fuel: gas"),
    "test/kustomization.yaml": "namespace: prod\nresources: [../base]\npatches: [{path: patch.yaml}]",
    "test/patch.yaml": oven("heat: 100\n  fuel: gas"),
  });
  assert.deepEqual(await outline({ oldRef: "HEAD" }), [
    "prod update prod/patch.yaml:6 fuel is immutable",
    "test create",
  ]);
});

test("a build that fails is an error, and a typo in an unused patch is found", async () => {
  repository({
    "broken/kustomization.yaml": "resources: [absent.yaml]",
    "spare/kustomization.yaml": "kind: Component\npatches: [{path: patch.yaml}]",
    "spare/patch.yaml": oven("haet: 200"),
  });
  const [failure, typo] = await outline();
  assert.match(failure ?? "", /^broken broken\/kustomization.yaml:1 /);
  assert.equal(typo, 'create spare/patch.yaml:5 unknown field "spec.haet"');
});

test("a Flux Kustomization patches its children, which patch their objects", async () => {
  const parent = (field: string) =>
    flux(
      "cluster",
      `path: ./apps
  patches:
    - target: {kind: Kustomization}
      patch: |
        - op: add
          path: /spec/patches
          value:
            - target: {kind: Oven}
              patch: |
                - op: add
                  path: /spec/${field}
                  value: \${HEAT}`,
    );
  repository({
    "apps/ovens.yaml": flux("ovens", "path: ./base\n  targetNamespace: yard\n  postBuild: {substitute: {HEAT: '200'}}"),
    "base/kustomization.yaml": "resources: [oven.yaml]",
    "base/oven.yaml": oven("fuel: wood"),
    "clusters/prod/cluster.yaml": parent("heat"),
  });
  assert.deepEqual(await outline(), ["base create"]);
  write({ "base/oven.yaml": oven("fuel: gas") });
  assert.deepEqual(await outline({ oldRef: "HEAD" }), ["base update base/oven.yaml:5 fuel is immutable"]);
  write({ "clusters/prod/cluster.yaml": parent("haet") });
  assert.deepEqual(await outline(), ["base create clusters/prod/cluster.yaml:16 field not declared in schema"]);
});
