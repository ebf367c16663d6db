import type { CrdManifest, JsonObject } from "../core/index.js";
import { type Answer, type Backend, UnusableCrdError } from "./backend.js";
import { differences } from "./compare.js";
import { applyPatches, narrowToVersion } from "./crd-edits.js";
import type { Run } from "./plan.js";
import { addressed, hasStatus, needsStatusWrite, withStatusOf } from "./requests.js";
import type { CreateCase, UpdateCase } from "./suite.js";

/** Why a run failed, or undefined if it passed. */
type Failure = string | undefined;

export async function runCase(run: Run, backend: Backend): Promise<Failure> {
  const { suite, variant, testCase } = run;
  const crd = narrowToVersion(variant.manifest, suite.version);
  try {
    if (testCase.operation === "create")
      return unserved("initial", testCase.initial, crd) ?? (await runCreate(testCase, crd, backend));
    const patches = testCase.initialCrdPatches;
    const initialCrd =
      patches.length > 0 ? narrowToVersion(applyPatches(variant.manifest, patches), suite.version) : crd;
    const misfit = unserved("initial", testCase.initial, initialCrd) ?? unserved("updated", testCase.updated, crd);
    return misfit ?? (await runUpdate(testCase, initialCrd, crd, backend));
  } catch (error) {
    if (error instanceof UnusableCrdError) return error.message;
    throw error;
  }
}

/** There is no address to send such an object to, and a bare "not found" would not say why. */
function unserved(key: string, { apiVersion }: JsonObject, { spec }: CrdManifest): Failure {
  const served = spec.versions.filter(({ served }) => served).map(({ name }) => `${spec.group}/${name}`);
  if (served.some((candidate) => candidate === apiVersion)) return undefined;
  const actual = typeof apiVersion === "string" ? `the apiVersion ${apiVersion}` : "no apiVersion";
  return `"${key}" has ${actual}, but the CRD under test serves ${served.join(", ") || "no version"}`;
}

async function runCreate(testCase: CreateCase, crd: CrdManifest, backend: Backend): Promise<Failure> {
  const endpoint = await backend.install(crd);
  const created = await endpoint.create(addressed(testCase.initial, crd));
  if (created.ok) await endpoint.remove(created.object);
  if (testCase.expectedError) return judgeError("the create", created, testCase.expectedError);
  return judgeObject("the create", created, testCase.expected);
}

async function runUpdate(testCase: UpdateCase, initialCrd: CrdManifest, crd: CrdManifest, backend: Backend) {
  const { initial } = testCase;
  const endpoint = await backend.install(initialCrd);
  const created = await endpoint.create(addressed(initial, crd));
  if (!created.ok) return rejection('the create of "initial"', created.message);
  try {
    const stored = needsStatusWrite(initial, initialCrd)
      ? await endpoint.updateStatus(created.object, withStatusOf(initial, created.object))
      : created;
    if (!stored.ok) return rejection('the status of "initial"', stored.message);
    return await updateStored(stored.object, testCase, crd, backend);
  } finally {
    await endpoint.remove(created.object);
  }
}

async function updateStored(stored: JsonObject, testCase: UpdateCase, crd: CrdManifest, backend: Backend) {
  const { updated, expected, expectedError, expectedStatusError } = testCase;
  const endpoint = await backend.install(crd);
  const answer = await endpoint.update(stored, addressed(updated, crd, stored));
  if (expectedError) return judgeError("the update", answer, expectedError);
  if (!answer.ok) return rejection("the update", answer.message);

  if (needsStatusWrite(updated, crd)) {
    const last = await endpoint.updateStatus(answer.object, withStatusOf(updated, answer.object));
    if (expectedStatusError) return judgeError("the status update", last, expectedStatusError);
    return judgeObject("the status update", last, expected);
  }
  if (!expectedStatusError) return judgeObject("the update", answer, expected);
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

async function judgeObject(write: string, answer: Answer, expected: JsonObject): Promise<Failure> {
  if (!answer.ok) return rejection(write, answer.message);
  const diff = await differences(expected, answer.object);
  return diff === undefined ? undefined : `the stored object differs (- expected, + stored)\n${diff}`;
}
