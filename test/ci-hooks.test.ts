import { spawnSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { createProgram } from "../src/cli/program.js";
import { folderWith } from "../src/files/folder.fixture.js";
import { readYamlFile } from "../src/yaml/index.js";

const [step] = readYamlFile("action.yml")[0].value.runs.steps;

/** The arguments with which the action's script runs the project's own crdbox. */
function argumentsOfAction(inputs) {
  const cwd = folderWith({ "node_modules/.bin/crdbox": '#!/bin/sh\nprintf "%s\\n" "$@"', "my file.yaml": "" });
  chmodSync(join(cwd, "node_modules/.bin/crdbox"), 0o755);
  const env = { PATH: process.env.PATH, GITHUB_WORKSPACE: cwd, ARGS: "", CHANGED_FILES: "", OLD_REF: "", ...inputs };
  const { stdout } = spawnSync("bash", ["-eo", "pipefail", "-c", step.run], { cwd, env, encoding: "utf8" });
  return stdout.replaceAll(`${cwd}/`, "").trimEnd().split("\n").slice(3);
}

test.each([
  [{}, []],
  [{ ARGS: "'my apps' --crd crds\n--exclude '**/*.json'" }, ["my apps", "--crd", "crds", "--exclude", "**/*.json"]],
  [{ CHANGED_FILES: "a.yaml *.md" }, ["--changed", "--", "a.yaml", "*.md"]],
  [{ CHANGED_FILES: "my file.yaml" }, ["--changed", "--", "my file.yaml"]],
  [{ CHANGED_FILES: "a b.yaml\n$(date).yaml\n" }, ["--changed", "--", "a b.yaml", "$(date).yaml"]],
])("the action with %j", (inputs, expected) => {
  expect(argumentsOfAction(inputs)).toEqual(expected);
});

test("the pre-commit hook hands its files to --changed", async () => {
  const [{ entry }] = readYamlFile(".pre-commit-hooks.yaml")[0].value;
  const program = createProgram();
  const action = jest.fn();
  program.commands.find((command) => command.name() === "validate").action(action);
  await program.parseAsync([...entry.split(" ").slice(1), "a.yaml"], { from: "user" });
  expect(action.mock.calls[0].slice(0, 2)).toMatchObject([["a.yaml"], { changed: true }]);
});
