import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { folderWith, writeFiles } from "../../../files/folder.fixture.js";
import { check, crd, kiln, outline, resultsOf } from "../kiln.fixture.js";

const IMMUTABLE = expect.stringMatching(/^invalid: .*fuel is immutable$/);
const [wood, gas] = [kiln("fuel: wood"), kiln("fuel: gas")];
const oldIn = (content: string) => ({ old: [folderWith({ "old.yaml": content })] });

describe("--old", () => {
  test("pairs by namespace and name", async () => {
    const others = [kiln("fuel: gas", "name: west"), kiln("fuel: gas", "name: east, namespace: yard")];
    const results = await check(
      [gas, ...others].join("---\n"),
      oldIn(kiln("fuel: wood", "name: east, namespace: default")),
    );
    expect(outline(results)).toEqual([IMMUTABLE, "valid", "valid"]);
    expect(results.map(({ operation }) => operation)).toEqual(["update", "create", "create"]);
  });

  test("--namespace stands in for a missing one", async () => {
    const old = oldIn(kiln("fuel: wood", "name: east, namespace: yard"));
    expect(outline(await check(gas, { ...old, namespace: "yard" }))).toEqual([IMMUTABLE]);
  });

  test("an unchanged invalid value passes, to the last digit", async () => {
    const old = oldIn(kiln("serial: 9007199254740993"));
    expect(await check(kiln("serial: 9007199254740993, note: a"), old)).toMatchObject([{ status: "valid" }]);
    expect(await check(kiln("serial: 9007199254740995"), old)).toMatchObject([{ status: "invalid" }]);
  });

  test("exports of two clusters pair", async () => {
    const exported = (id: number) => kiln("", `name: east, uid: u${id}, resourceVersion: "${id}", generation: ${id}`);
    expect(await check(exported(1), oldIn(exported(2)))).toMatchObject([{ status: "valid", operation: "update" }]);
  });

  test("overlays pair by path, a new one creates, and a tie is a create with a warning", async () => {
    const old = [folderWith({ "prod/kiln.yaml": wood, "test/kiln.yaml": gas })];
    const now = folderWith({ "new/kiln.yaml": gas, "prod/kiln.yaml": gas, "test/kiln.yaml": gas });
    expect(await resultsOf([now], { crd, old })).toMatchObject([
      { operation: "create", warnings: [] },
      { operation: "update", status: "invalid" },
      { operation: "update", status: "valid" },
    ]);
    expect(await resultsOf([join(now, "new")], { crd, old })).toMatchObject([
      { operation: "create", warnings: [{ message: expect.stringContaining("different old objects") }] },
    ]);
  });

  test("a broken old file is an error", async () => {
    expect(await check(gas, oldIn("a: ["))).toMatchObject([{ status: "error" }, { status: "valid" }]);
  });
});

describe("--old-ref", () => {
  const named = (name: string, fuel: string) => kiln(`fuel: ${fuel}`, `name: ${name}`);
  const root = folderWith({
    "apps/édité.yaml": wood,
    "apps/mended.yaml": "a: [",
    "attic/moved.yaml": named("moved", "wood"),
    "elsewhere/twin.yaml": named("twin", "wood"),
  });
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];
  // Inside a git hook, these variables would point git at the repository that is being committed to.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("GIT_")));
  const commit = (cwd: string) => {
    for (const args of [["init"], ["add", "."], ["commit", "-m", "old"]]) {
      execFileSync("git", [...identity, ...args], { cwd, env, stdio: "ignore" });
    }
  };
  commit(root);
  rmSync(join(root, "attic"), { recursive: true });
  writeFiles(root, {
    "apps/mended.yaml": named("mended", "gas"),
    "apps/moved.yaml": named("moved", "gas"),
    "apps/twin.yaml": named("twin", "gas"),
    "apps/édité.yaml": gas,
  });

  test("pairs edited and moved objects, and not those outside the inputs", async () => {
    expect(await resultsOf([join(root, "apps")], { crd, oldRef: "HEAD" })).toMatchObject([
      { name: "mended", status: "valid", warnings: [{ message: expect.stringContaining("cannot be read") }] },
      { name: "moved", status: "invalid" },
      { name: "twin", status: "valid", operation: "create" },
      { name: "east", status: "invalid" },
    ]);
  });

  test("reads a submodule at the commit that the ref pins", async () => {
    const outer = folderWith({ "vendor/kiln.yaml": wood });
    for (const folder of [join(outer, "vendor"), outer]) commit(folder);
    writeFiles(outer, { "vendor/kiln.yaml": gas });
    commit(join(outer, "vendor"));
    expect(outline(await resultsOf([outer], { crd, oldRef: "HEAD" }))).toEqual([IMMUTABLE]);
  });

  test("patches and excluded files are no old objects", async () => {
    const folder = folderWith({
      "base.yaml": wood,
      "draft.yaml": gas,
      "kustomization.yaml": "patches: [{path: patch.yaml}]",
      "patch.yaml": gas,
    });
    commit(folder);
    rmSync(join(folder, "base.yaml"));
    writeFiles(folder, { "east.yaml": gas });
    const results = await resultsOf([folder], { crd, oldRef: "HEAD", exclude: [join(folder, "draft.yaml")] });
    expect(outline(results)).toEqual([IMMUTABLE, "skipped", "skipped"]);
  });

  test.each(["origin/nowhere", "--help"])("refuses the ref %s", async (oldRef) => {
    await expect(resultsOf([root], { crd, oldRef })).rejects.toThrow("--old-ref");
  });
});
