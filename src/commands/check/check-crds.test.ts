import { join } from "node:path";
import { folderWith } from "../../files/folder.fixture.js";
import { crdWithField, crdWithRoot, rules } from "../../validation/install/crd.fixture.js";
import { stringifyYaml } from "../../yaml/index.js";
import { checkCrdFiles } from "./check-crds.js";

const TEXT = { type: "string" };
const matching = { type: "object", properties: { a: TEXT, b: TEXT }, ...rules("has(self.b) && self.a.matches('x+')") };
const bounded = {
  type: "array",
  maxItems: 30_000,
  items: { ...TEXT, maxLength: 1000, ...rules("self.contains('wool')") },
};

const FILES = {
  "typo.yaml": stringifyYaml(crdWithField({ ...TEXT, maxLenght: 3, pattern: "(" })),
  "unbounded.yaml": stringifyYaml(
    crdWithField({ type: "object", additionalProperties: { type: "array", maxItems: 9, items: matching } }),
  ),
  "bounded.yaml": stringifyYaml(crdWithField(bounded)),
  "root.yaml": stringifyYaml(crdWithRoot({ type: "object", minProperties: 1 }, { subresources: { status: {} } })),
  "mixed.yaml": `kind: Secret\n---\n${stringifyYaml(crdWithField(TEXT))}---\na: [`,
  "secret.yaml": "apiVersion: v1\nkind: Secret\n",
};
const folder = folderWith(FILES);
const check = (file: keyof typeof FILES, options = {}) => checkCrdFiles([join(folder, file)], options);
const textAt = (file: keyof typeof FILES, { line, column }) => FILES[file].split("\n")[line - 1].slice(column - 1);

test("errors and warnings point at what was written", async () => {
  const [{ status, errors, warnings }] = await check("typo.yaml");
  expect(status).toBe("invalid");
  expect(errors.map((error) => textAt("typo.yaml", error))).toEqual([expect.stringMatching(/^pattern:/)]);
  expect(warnings.map((warning) => [textAt("typo.yaml", warning), warning.hint])).toEqual([
    ["maxLenght: 3", "did you mean `maxLength`?"],
  ]);
});

test("a rule over budget names the unbounded fields around it and those it reads, and no others", async () => {
  const [{ errors }] = await check("unbounded.yaml");
  const hint = "unbounded fields: set maxProperties on p, maxLength on p[*][*].a";
  expect(errors.map((error) => error.hint)).toEqual([hint, hint, hint]);
});

test("costs are listed on request, and explain a rule that is over budget within its bounds", async () => {
  const [{ errors, costs }] = await check("bounded.yaml", { costs: true });
  expect(errors[0].hint).toMatch(/^it may cost 12,030,000 in 30,000 runs/);
  expect(costs).toMatchObject([
    {
      versions: ["v1"],
      share: 0.1203,
      rules: [{ field: "p[*]", cost: 12_030_000, share: 1.203, runs: 30_000, unbounded: [] }],
    },
  ]);
  expect((await check("bounded.yaml"))[0].costs).toBeUndefined();
});

test("the keyword that may not stand at the root is named", async () => {
  expect((await check("root.yaml"))[0].errors[0].hint).toMatch(/^move `minProperties`/);
});

test("other kinds are passed over, and a broken document is a result", async () => {
  expect((await check("mixed.yaml")).map(({ status }) => status)).toEqual(["valid", "error"]);
});

test("finding no CRD is an error", async () => {
  await expect(check("secret.yaml")).rejects.toThrow(/no CRD found in .*secret.yaml/);
});
