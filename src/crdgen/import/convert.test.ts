import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import fc from "fast-check";
import ts from "typescript";
import { stringifyJson } from "../../core/json.js";
import * as k8s from "../../kubernetes/types/index.js";
import * as kit from "../../schema/index.js";
import { crdWith, list, object, text, withSpec } from "../crds.fixture.js";
import { buildManifest } from "../manifest.js";
import { lowered } from "../widget.fixture.js";
import { convertCrds } from "./convert.js";
import { ODD_CRDS } from "./odd-crds.fixture.js";

const convertCrd = (manifest) => convertCrds([{ manifest }], "").modules[0];

function run(source, shared) {
  const options = { compilerOptions: { module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2023 } };
  const load = (name) => ({ "crdbox/schema": kit, "crdbox/kubernetes": k8s })[name] ?? run(shared);
  const exported = {};
  new Function("exports", "require", ts.transpileModule(source, options).outputText)(exported, load);
  return exported;
}

const generate = (source, shared) => buildManifest(Object.values(run(source, shared))[0], new Set());

/** Through JSON text, so that a `__proto__` key counts as any other. */
const asData = (value) =>
  JSON.parse(
    stringifyJson(value)
      .replace(/-?\d{16,}/g, '"$&"')
      .replaceAll('"__proto__"', '"proto"'),
  );

test.each(Object.entries(ODD_CRDS))("%s: the module generates the same CRD", (_, crd) => {
  const { text: source, warnings } = convertCrd(crd);
  expect(warnings).toEqual([]);
  expect(asData(generate(source))).toEqual(asData(crd));
  expect(source).not.toMatch(/[\0\r\t\u2028\u2029\u202E]/);
});

test("the modules type-check under strict", () => {
  const folder = mkdtempSync(join(tmpdir(), "crdbox-"));
  try {
    const files = Object.entries(ODD_CRDS).map(([name, crd]) => {
      writeFileSync(join(folder, `${name}.ts`), convertCrd(crd).text);
      return join(folder, `${name}.ts`);
    });
    const program = ts.createProgram(files, {
      strict: true,
      noUnusedLocals: true,
      types: [],
      lib: ["lib.es2023.d.ts"],
      target: ts.ScriptTarget.ES2023,
      module: ts.ModuleKind.Preserve,
      paths: { "crdbox/*": [resolve("src/*.ts")] },
    });
    const faults = files.flatMap((file) => program.getSemanticDiagnostics(program.getSourceFile(file)));
    expect(
      faults.map(({ file, messageText }) => `${file.fileName}: ${ts.flattenDiagnosticMessageText(messageText, "\n")}`),
    ).toEqual([]);
  } finally {
    rmSync(folder, { recursive: true });
  }
}, 60_000);

test("any text stays text", () => {
  const signs = fc.constantFrom(..."\\`{}$\"'/* \n\r\u2028\uD83Dux1é");
  fc.assert(
    fc.property(fc.string({ unit: signs, maxLength: 150, size: "max" }), (words) => {
      // Like the server, the decoder mends half a surrogate pair in a value.
      const [description, pattern] = [words.toWellFormed(), words.slice(0, 6).toWellFormed()];
      const crd = withSpec({ [words]: text({ description, pattern }) });
      expect(generate(convertCrd(crd).text)).toEqual(crd);
    }),
    { seed: 1, numRuns: 100 },
  );
});

test("the module uses the kit's helpers, and declares a shape once", () => {
  const reference = (description) => object({ name: text({ maxLength: 63 }) }, { description, required: ["name"] });
  const port = object({ number: { type: "integer", format: "int32" } }, { required: ["number"] });
  const crd = crdWith(
    object({
      apiVersion: text(),
      kind: text(),
      metadata: { type: "object" },
      spec: object(
        {
          class: text({ "x-kubernetes-validations": [{ message: "is fixed", rule: "self == oldSelf" }] }),
          mode: text({ enum: ["Boil", "Warm"], default: "Boil" }),
          ports: list(port, { "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["number"] }),
          tags: list(text({ pattern: "^\\w+$" }), { "x-kubernetes-list-type": "set" }),
          surge: { "x-kubernetes-int-or-string": true, anyOf: [{ type: "integer" }, { type: "string" }] },
          since: text({ format: "date-time", nullable: true }),
          source: reference("Where the water comes from."),
          sink: reference("Where it goes."),
        },
        { description: `First line.\n${"A long second line. ".repeat(7).trim()}`, required: ["class"] },
      ),
    }),
    { version: { subresources: { status: {} } } },
  );
  expect(convertCrd(crd).text).toMatchSnapshot();
});

test("what the server would drop is left out, with a warning", () => {
  const crd = withSpec({ a: list(text({ maxLenght: 3, description: null })) });
  const { text: source, warnings } = convertCrd({ ...crd, status: { storedVersions: null } });
  expect(generate(source)).toEqual(withSpec({ a: list(text()) }));
  expect(warnings.map(({ path }) => path.slice(-2))).toEqual([
    ["items", "maxLenght"],
    ["items", "description"],
  ]);
});

test("what does not come back as written is pointed out", () => {
  expect(convertCrd(withSpec({ a: text({ $schema: "x" }) })).warnings).toEqual([
    { path: expect.any(Array), message: expect.stringMatching(/\.a\.\$schema will not be generated/) },
  ]);
});

test("labels and annotations are kept, but not what a cluster adds", () => {
  const own = { labels: { tier: "a" }, annotations: { note: "b" } };
  const annotations = { ...own.annotations, "kubectl.kubernetes.io/last-applied-configuration": "{}" };
  const crd = crdWith(object({ a: text() }), { metadata: { ...own, annotations, uid: "1", generation: 2 } });
  expect(generate(convertCrd(crd).text).metadata).toEqual({ name: "kettles.example.com", ...own });
});

test.each([
  [withSpec({ a: text({ maxLength: "3" }) }), /properties\.a\.maxLength: json: cannot unmarshal string/],
  [withSpec({ a: { $ref: "#/b" } }), /cannot import Kettle v1: spec\.a: a CRD has no `\$ref`/],
  [crdWith(object({}), { spec: { versions: [] } }), /spec\.versions: is missing/],
  [{ ...withSpec({}), apiVersion: "apiextensions.k8s.io/v1beta1" }, /apiVersion: must be apiextensions.k8s.io\/v1/],
])("a malformed CRD is refused (%#)", (crd, message) => {
  expect(() => convertCrd(crd)).toThrow(message);
});

describe("Kubernetes' types", () => {
  test("are imported as they are where they have no descriptions", () => {
    const { text: source } = convertCrd(withSpec({ template: lowered(k8s.PodTemplateSpec) }));
    expect(source).toContain('import * as k8s from "crdbox/kubernetes"');
    expect(source).toContain("template: Type.Optional(k8s.PodTemplateSpec)");
  });

  test("keep their descriptions, and what differs from them is spelt out", () => {
    expect(convertCrd(ODD_CRDS.kubernetesTypes).text).toMatchSnapshot();
  });
});

test("what several CRDs have in common is in one module, named after its usual use", () => {
  const long = (name) => text({ description: `${name} has a description that is worth writing only once. `.repeat(4) });
  const interval = text({ pattern: "^[0-9]+(ms|s|m|h)$" });
  const tls = object({ ca: text() });
  const proxy = { proxyUrl: long("proxyUrl"), noProxy: long("noProxy") };
  const crds = [
    withSpec({
      adminTls: tls,
      tls,
      ...proxy,
      boilInterval: interval,
      note: long("note"),
      lid: object({ note: long("note") }),
    }),
    crdWith(object({ spec: object({ tls, ...proxy, warmInterval: interval }), status: text() }), {
      names: { kind: "Pot" },
    }),
  ];
  const { modules, shared } = convertCrds(
    crds.map((manifest) => ({ manifest })),
    "./shared.js",
  );
  expect(modules.map((module) => generate(module.text, shared))).toEqual(crds);
  expect(Object.keys(run(shared)).sort()).toEqual(["INTERVAL_PATTERN", "TlsSchema", "proxyFields"]);
  expect(modules[0].text.match(/noteField/g)).toHaveLength(3);
  expect(modules[1].text).toContain('export type PotStatus = NonNullable<Pot["status"]>;');
});
