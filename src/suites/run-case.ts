import { type CrdManifest, isObject, type JsonObject } from "../core/index.js";
import { LAST_APPLIED } from "../merge/index.js";
import { type Answer, type Backend, type InstalledCrd, UnusableCrdError } from "./backend.js";
import { differences, partDifferences } from "./compare.js";
import { applyPatches, narrowToVersion } from "./crd-edits.js";
import { misfit } from "./misfits.js";
import type { Run } from "./plan.js";
import { hasStatus, objectRequest, statusRequest } from "./requests.js";
import { type CreateCase, isApply, type TestCase, type UpdateCase } from "./suite.js";

/** Why a run failed, or undefined if it passed. */
type Failure = string | undefined;

export async function runCase({ suite, variant, testCase }: Run, backend: Backend): Promise<Failure> {
  const crd = narrowToVersion(variant.manifest, suite.version);
  try {
    if (testCase.operation === "create") {
      return misfit(testCase, crd, crd, backend) ?? (await runCreate(testCase, crd, backend));
    }
    const patches = testCase.initialCrdPatches;
    const initialCrd =
      patches.length > 0 ? narrowToVersion(applyPatches(variant.manifest, patches), suite.version) : crd;
    return misfit(testCase, initialCrd, crd, backend) ?? (await runUpdate(testCase, initialCrd, crd, backend));
  } catch (error) {
    if (error instanceof UnusableCrdError) return error.message;
    throw error;
  }
}

async function runCreate(testCase: CreateCase, crd: CrdManifest, backend: Backend): Promise<Failure> {
  const objects = await backend.install(crd);
  const created = await objects.write(objectRequest(testCase, crd));
  try {
    if (testCase.expectedError) return judgeError("the create", created, testCase.expectedError);
    return await judgeObject("the create", created, testCase, objects, crd);
  } finally {
    if (created.ok) await objects.remove(created.object);
  }
}

async function runUpdate(testCase: UpdateCase, initialCrd: CrdManifest, crd: CrdManifest, backend: Backend) {
  const objects = await backend.install(initialCrd);
  const request = objectRequest(testCase, initialCrd);
  const created = await objects.write(request);
  if (!created.ok) return rejection('the create of "initial"', created.message);
  try {
    const status = statusRequest(request, created.object, initialCrd, testCase.initial);
    const stored = status ? await objects.write(status) : created;
    if (!stored.ok) return rejection('the status of "initial"', stored.message);
    return await updateStored(stored.object, testCase, crd, backend);
  } finally {
    await objects.remove(created.object);
  }
}

async function updateStored(stored: JsonObject, testCase: UpdateCase, crd: CrdManifest, backend: Backend) {
  const { updated, expectedError, expectedStatusError } = testCase;
  const objects = await backend.install(crd);
  const request = objectRequest(testCase, crd, stored);
  const answer = await objects.write(request);
  if (expectedError) return judgeError("the update", answer, expectedError);
  if (!answer.ok) return rejection("the update", answer.message);

  const status = statusRequest(request, answer.object, crd, updated);
  if (status) {
    const last = await objects.write(status);
    if (expectedStatusError) return judgeError("the status update", last, expectedStatusError);
    return judgeObject("the status update", last, testCase, objects, crd);
  }
  if (!expectedStatusError) return judgeObject("the update", answer, testCase, objects, crd);
  const cause = hasStatus(updated) ? "the CRD has no status subresource" : '"updated" has no status';
  return `a status error was expected, but ${cause}\nwanted: ${expectedStatusError}`;
}

function rejection(write: string, message: string): string {
  return `${write} was rejected\nactual: ${message}`;
}

function judgeError(write: string, answer: Answer, wanted: string): Failure {
  if (answer.ok) return `${write} was accepted, but an error was expected\nwanted: ${wanted}`;
  if (answer.message.includes(wanted)) return undefined;
  return `${write} was rejected with another error\nwanted: ${wanted}\nactual: ${answer.message}`;
}

async function judgeObject(write: string, answer: Answer, testCase: TestCase, objects: InstalledCrd, crd: CrdManifest) {
  if (!answer.ok) return rejection(write, answer.message);
  const { expected, expectedPart } = testCase;
  const wanted = expected ?? expectedPart;
  if (!wanted) return undefined;
  const read = await inVersionOf(wanted, answer.object, objects, crd);
  if (!read.ok) return rejection(`the read as ${wanted.apiVersion}`, read.message);
  const writers = [testCase.initialWriter, ...(testCase.operation === "update" ? [testCase.writer] : [])];
  const stored = writers.some(({ method }) => isApply(method)) ? withoutLastApplied(read.object) : read.object;
  const diff = await (expected ? differences(expected, stored) : partDifferences(wanted, stored));
  return diff === undefined ? undefined : `the stored object differs (- expected, + stored)\n${diff}`;
}

/** An empty patch changes nothing, and is answered in the version that it was sent to. */
async function inVersionOf(
  { apiVersion }: JsonObject,
  stored: JsonObject,
  objects: InstalledCrd,
  { spec }: CrdManifest,
) {
  const isServed = spec.versions.some(({ name, served }) => served && apiVersion === `${spec.group}/${name}`);
  if (!isServed || apiVersion === stored.apiVersion) return { ok: true, object: stored } as const;
  return objects.write({ method: "mergePatch", apiVersion: String(apiVersion), body: {}, stored });
}

function withoutLastApplied(object: JsonObject): JsonObject {
  const { annotations, ...metadata } = isObject(object.metadata) ? object.metadata : {};
  const { [LAST_APPLIED]: _, ...others } = isObject(annotations) ? annotations : {};
  return { ...object, metadata: Object.keys(others).length > 0 ? { ...metadata, annotations: others } : metadata };
}
