import { join } from "node:path";
import { run } from "../src/cli/program.js";
import { stdout } from "../src/cli/stdout.js";
import { KILN_CRD, kiln } from "../src/commands/validate/kiln.fixture.js";
import { folderWith } from "../src/files/folder.fixture.js";

const folder = folderWith({
  "crd.yaml": KILN_CRD,
  "good.yaml": kiln(""),
  "typo.yaml": kiln("glase: ash"),
  "broken.yaml": "a: [",
  "unknown.yaml": "apiVersion: example.com/v1\nkind: Wheel",
  "both.yaml": "a: [\n---\napiVersion: example.com/v1\nkind: Wheel",
  "empty.yaml": "",
  "secret.yaml": "apiVersion: v1\nkind: Secret",
});

async function validate(file: string, ...flags: string[]) {
  const output = { stdout: "", stderr: "" };
  for (const [name, stream] of Object.entries({ stdout, stderr: process.stderr })) {
    jest.spyOn(stream, "write").mockImplementation((text) => {
      output[name] += text;
      return true;
    });
  }
  try {
    await run(["validate", join(folder, file), "--crd", join(folder, "crd.yaml"), ...flags]);
    return { ...output, code: process.exitCode };
  } finally {
    jest.restoreAllMocks();
    process.exitCode = undefined;
  }
}

test.each([
  ["good.yaml", [], 0],
  ["typo.yaml", [], 1],
  ["typo.yaml", ["--field-validation", "warn"], 0],
  ["typo.yaml", ["--field-validation", "Ignore"], 0],
  ["typo.yaml", ["--field-validation", "lax"], 2],
  ["unknown.yaml", [], 1],
  ["unknown.yaml", ["--ignore-missing-schemas"], 0],
  ["broken.yaml", [], 2],
  ["both.yaml", [], 2],
  ["absent.yaml", [], 2],
  ["empty.yaml", [], 2],
  ["empty.yaml", ["--allow-empty"], 0],
  ["typo.yaml", ["--field-validation", "warn", "--fail-on-warnings"], 1],
  ["good.yaml", ["--exclude", "absent", "--fail-on-warnings"], 1],
  ["good.yaml", ["--kube-version", "all"], 0],
  ["good.yaml", ["--force-conflicts"], 2],
  ["good.yaml", ["--feature-gates", "A"], 2],
])("%s %j exits with %i", async (file, flags, code) => {
  expect(await validate(file, ...flags)).toMatchObject({ code });
});

test("the JSON report has the documented shape", async () => {
  const error = { path: ["spec", "glase"], message: 'unknown field "spec.glase"', line: 4, column: 8 };
  expect(JSON.parse((await validate("typo.yaml", "-o", "json")).stdout)).toMatchObject({
    summary: { valid: 0, invalid: 1, skipped: 0, error: 0 },
    results: [
      {
        file: join(folder, "typo.yaml"),
        line: 1,
        kind: "Kiln",
        name: "east",
        status: "invalid",
        errors: [error],
        warnings: [],
      },
    ],
  });
});

test.each([
  ["junit", "<failure "],
  ["sarif", '"startLine":4'],
  ["github", "::error file="],
])("--output %s", async (format, text) => {
  expect((await validate("typo.yaml", "--output", format)).stdout).toContain(text);
});

test("a run that validated nothing says so, and keeps JSON clean", async () => {
  expect((await validate("secret.yaml")).stdout).toContain("nothing was validated");
  const { stdout, stderr } = await validate("secret.yaml", "-o", "json");
  expect(JSON.parse(stdout).summary.skipped).toBe(1);
  expect(stderr).toContain("nothing was validated");
});

test("missing kinds are listed once, at the end", async () => {
  const [first, , second] = (await validate("unknown.yaml", join(folder, "both.yaml"))).stdout
    .split(/^(no CRD .*)/m)
    .slice(1);
  expect(first).toBe(
    `no CRD for kind "Wheel" in version "example.com/v1": 2 objects, first at ${join(folder, "unknown.yaml")}:1`,
  );
  expect(second).toBeUndefined();
});

test("with old objects, the summary counts creates and updates", async () => {
  const old = ["--old", join(folder, "good.yaml")];
  expect((await validate("good.yaml", ...old)).stdout).toBe(
    "0 creates, 1 update\n1 valid, 0 invalid, 0 skipped, 0 errors\n",
  );
  expect(JSON.parse((await validate("good.yaml", ...old, "-o", "json")).stdout).summary).toMatchObject({
    creates: 0,
    updates: 1,
  });
});
