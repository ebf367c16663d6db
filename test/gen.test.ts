import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

// The loader needs Node's own module system, which jest replaces, so these go through the command.
const folder = mkdtempSync(join(tmpdir(), "crdbox-module-"));
const out = join(folder, "out");
afterAll(() => rmSync(folder, { recursive: true }));

const definition = (spec) => `defineCrd({ group: "example.com", kind: "Widget", plural: "widgets", scope: "Cluster",
  versions: { v1: { schema: Type.Object({ spec: ${spec} }) } } })`;
const imports = 'import { defineCrd } from "crdbox/schema";\nimport { Type } from "@sinclair/typebox";\n';

function gen(source, { file = "api.ts", flags = [] } = {}) {
  const module = join(folder, file);
  writeFileSync(module, imports + source);
  const args = ["--import", "tsx", "src/cli/main.ts", "gen", module, "--out", out, ...flags];
  return spawnSync(process.execPath, args, { encoding: "utf8" });
}

it("loads TypeScript from a folder without packages, and shows a diff once it has changed", () => {
  writeFileSync(join(folder, "limit.ts"), "export const limit: number = 3;");
  const source = `import { limit } from "./limit.js";\nexport default [${definition("Type.String({ maxLength: limit })")}];`;
  expect(gen(source)).toMatchObject({ status: 0, stderr: "" });
  expect(existsSync(join(out, "example.com_widgets.yaml"))).toBe(true);

  writeFileSync(join(folder, "limit.ts"), "export const limit: number = 4;");
  expect(gen(source, { flags: ["--check"] })).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^- +maxLength: 3\n\+ +maxLength: 4$/m),
  });
}, 60_000);

it("names the line at which a module fails", () => {
  expect(gen("missing.call();")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("api.ts:3: cannot load the module: missing is not defined"),
  });
}, 60_000);

it("sees what TypeBox drops, also in JavaScript that Node could load by itself", () => {
  mkdirSync(join(folder, "js/node_modules"), { recursive: true });
  symlinkSync(resolve("node_modules/@sinclair"), join(folder, "js/node_modules/@sinclair"), "junction");
  const kit = join(folder, "js/node_modules/crdbox");
  mkdirSync(kit);
  writeFileSync(join(kit, "package.json"), JSON.stringify({ exports: { "./schema": "./schema.mjs" } }));
  writeFileSync(join(kit, "schema.mjs"), "export const defineCrd = () => undefined;");

  const composite = 'Type.Composite([Type.Object({}, { "x-kubernetes-map-type": "atomic" })])';
  expect(gen(`export default ${definition(composite)};`, { file: "js/api.mjs" })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("spec: TypeBox's Composite drops `x-kubernetes-map-type`"),
  });
}, 60_000);
