import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { devNull } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import type { JsonObject } from "../../src/core/json.js";
import { AWKWARD_STRINGS, READ_AS, REFUSED } from "../../src/yaml/cases.fixture.js";
import { parseYaml, stringifyYaml } from "../../src/yaml/index.js";

const HEAD = "apiVersion: example.com/v1\nkind: Sample\nmetadata: {name: sample}\n";

/** `annotate --local` prints what kubectl has read, and calls no server. */
function kubectl(body: string): { refusal: string } | { value: unknown } {
  assert.ok(process.env.KUBEBUILDER_ASSETS, "set KUBEBUILDER_ASSETS to a folder that holds kubectl");
  const args = ["annotate", "--kubeconfig", devNull, "--local", "--filename", "-", "--output", "json", "a=b"];
  const program = join(process.env.KUBEBUILDER_ASSETS, "kubectl");
  const { error, status, stdout, stderr } = spawnSync(program, args, { input: HEAD + body, encoding: "utf8" });
  assert.ifError(error);
  return status === 0 ? { value: (parseYaml(stdout)[0]?.value as JsonObject | undefined)?.v } : { refusal: stderr };
}

for (const [text, value] of READ_AS) {
  test(`kubectl reads ${JSON.stringify(text)}`, () => assert.deepEqual(kubectl(`v: ${text}`), { value }));
}

for (const [text] of REFUSED) {
  test(`kubectl refuses ${JSON.stringify(text)}`, () =>
    assert.match(JSON.stringify(kubectl(`v: ${text}`)), /refusal.*error parsing/));
}

test("kubectl reads back what stringifyYaml writes", () => {
  const value = [...AWKWARD_STRINGS.map((text) => ({ [text]: text })), 9007199254740993n, 1e21, 1e-7];
  assert.deepEqual(kubectl(stringifyYaml({ v: value })), { value });
});
