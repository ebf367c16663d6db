import type { SchemaObject } from "ajv";
import { fileFormat } from "./file-format.js";
import type { CrdPatch } from "./suite.js";

export interface WrittenCase {
  name: string;
  initial: string;
  updated?: string;
  expected?: string | null;
  expectedError?: string | null;
  expectedStatusError?: string | null;
  initialCRDPatches?: CrdPatch[] | null;
}

export interface WrittenSuite {
  name?: string | null;
  crdName: string;
  version?: string | null;
  featureGates?: string[] | null;
  tests: { onCreate?: WrittenCase[] | null; onUpdate?: WrittenCase[] | null } | null;
}

const text = { type: "string", minLength: 1 };
const optionalText = { type: "string", nullable: true };
const object = { type: "string", description: 'a string that holds YAML: write "|" after the key' };
const pointer = { type: "string", pattern: "^/", description: 'a JSON Pointer, which starts with "/"' };

function mapping(properties: Record<string, SchemaObject>, required: string[] = []): SchemaObject {
  return { type: "object", properties, required, additionalProperties: false };
}

function optionalList(items: SchemaObject): SchemaObject {
  return { type: "array", nullable: true, items };
}

const patch = mapping(
  { op: { enum: ["add", "remove", "replace", "move", "copy", "test"] }, path: pointer, from: pointer, value: {} },
  ["op", "path"],
);

const createKeys = {
  name: text,
  initial: object,
  expected: { ...object, nullable: true },
  expectedError: optionalText,
};
const updateKeys = {
  ...createKeys,
  updated: object,
  expectedStatusError: optionalText,
  initialCRDPatches: optionalList(patch),
};

const tests = mapping({
  onCreate: optionalList(mapping(createKeys, ["name", "initial"])),
  onUpdate: optionalList(mapping(updateKeys, ["name", "initial", "updated"])),
});

export const checkSuiteFormat = fileFormat<WrittenSuite>(
  "suite",
  mapping(
    {
      // It means nothing, but openshift/api's suites all have it.
      apiVersion: {},
      name: optionalText,
      crdName: text,
      version: optionalText,
      featureGates: optionalList({ type: "string", pattern: "^-?[^-\\s]\\S*$", description: "Gate or -Gate" }),
      tests: { ...tests, nullable: true },
    },
    ["crdName", "tests"],
  ),
);
