// Random sequences of requests about one object, from several managers.
import fc from "fast-check";
import {
  type CrdManifest,
  type CrdVersion,
  isObject,
  type Json,
  type JsonObject,
  valueAt,
} from "../../src/core/index.js";
import { createValidator, type FieldValidation } from "../../src/index.js";
import { LAST_APPLIED } from "../../src/merge/index.js";
import { applyEdits, edit, pathsIn, resourceOf } from "./requests.js";
import { JUNK } from "./samples.js";

/** An `edit` is a replace that sends the last answer back, `managedFields` and all, with `body` merged into it. */
export type Verb = "create" | "replace" | "edit" | "apply" | "mergePatch" | "jsonPatch" | "get" | "delete";

export interface Step {
  verb: Verb;
  apiVersion: string;
  subresource?: "status" | "scale";
  query: { fieldManager?: string; force?: "true"; fieldValidation?: FieldValidation; dryRun?: "All" };
  /** Which of the versions that the sequence has seen goes into the body. */
  resourceVersion?: "first" | "latest";
  /** The player fills in the name. */
  body?: Json;
}

const POOL_SIZE = 40;
const STEPS = 12;

const weighted = <const T>(...choices: [number, T][]) =>
  fc.noBias(fc.constantFrom(...choices.flatMap(([weight, value]) => Array<T>(weight).fill(value))));
const rarely = <const T>(value: T, oneIn: number) => weighted<T | undefined>([oneIn - 1, undefined], [1, value]);
const pick = fc.noBias(fc.nat(9999));

const METADATA: JsonObject[] = [
  { labels: { app: "a" } },
  { labels: { app: "b", tier: "b" } },
  { labels: { app: null }, annotations: {} },
  { annotations: { note: "<a>" } },
  { finalizers: ["example.com/a"] },
  { finalizers: ["example.com/b", "example.com/a"] },
  { finalizers: [] },
  { ownerReferences: [{ apiVersion: "v1", kind: "Pod", name: "one", uid: "1" }] },
  { ownerReferences: [{ apiVersion: "v1", kind: "Pod", name: "two", uid: "1", controller: true }] },
  { managedFields: [{}] },
  { uid: "another" },
  { creationTimestamp: null, generation: 7 },
  { namespace: "another" },
];

/** The choices behind one step, before they meet a CRD. */
const choices = fc.record({
  verb: weighted<Verb>(
    [12, "apply"],
    [5, "mergePatch"],
    [4, "jsonPatch"],
    [2, "replace"],
    [2, "edit"],
    [1, "create"],
    [1, "get"],
    [1, "delete"],
  ),
  subresource: weighted([6, undefined], [2, "status"], [2, "scale"]),
  fieldManager: weighted([3, "alice"], [3, "bob"], [2, "kubectl"], [1, "carol"]),
  force: rarely("true", 2),
  fieldValidation: weighted<FieldValidation | undefined>([8, undefined], [1, "Strict"], [1, "Ignore"]),
  dryRun: rarely("All", 20),
  resourceVersion: weighted([16, "latest"], [1, "first"], [1, undefined]),
  isConditional: rarely(true, 15),
  hasLastApplied: rarely(true, 8),
  /** Which of the sequence's objects it starts from, and how much of it is left out. */
  source: pick,
  omissions: fc.array(pick, { maxLength: 4 }),
  edits: fc.oneof({ arbitrary: fc.constant([]), weight: 2 }, fc.array(edit, { maxLength: 2 })),
  metadata: weighted<JsonObject>([30, {}], ...METADATA.map((each): [number, JsonObject] => [1, each])),
  operations: fc.array(
    fc.record({
      op: weighted([3, "add"], [3, "replace"], [3, "remove"], [1, "move"], [1, "copy"], [1, "test"]),
      path: pick,
      from: pick,
      last: weighted([20, undefined], [1, "-"], [1, "-1"], [1, "9"]),
    }),
    { minLength: 1, maxLength: 2 },
  ),
  replicas: weighted<Json>([2, 0], [3, 1], [3, 2], [1, -1], [1, null], [1, "1"]),
});
type Choices = typeof choices extends fc.Arbitrary<infer Value> ? Value : never;

interface Sample {
  version: CrdVersion;
  object: JsonObject;
  faults: number;
}

/** Yields sequences for ever, or just a few if it finds no valid object. Each ends by deleting its object. */
export function* sequencesFor(crd: CrdManifest, seed: number): Generator<Step[]> {
  const plan = fc.record({
    sources: fc.array(pick, { minLength: 3, maxLength: 3 }),
    first: weighted<Verb>([1, "create"], [1, "apply"]),
    steps: fc.array(choices, { minLength: STEPS, maxLength: STEPS }),
  });
  for (let round = 0; ; round++) {
    const pool = poolFor(crd, seed + round);
    const isHopeless = pool.every(({ faults }) => faults > 0);
    for (const { sources, first, steps } of fc.sample(plan, {
      numRuns: isHopeless ? 3 : POOL_SIZE,
      seed: seed + round,
      unbiased: true,
    })) {
      const samples = sources.map((source) => at(pool, source));
      const opening = {
        verb: first,
        subresource: undefined,
        dryRun: undefined,
        omissions: [],
        edits: [],
        isConditional: undefined,
      };
      const made = steps.map((step, index) => stepOf(index === 0 ? { ...step, ...opening } : step, samples));
      const { apiVersion } = made[0] as Step;
      const isHeld = made.some(({ body }) => valueAt(body, ["metadata", "finalizers"]));
      const release: Step = {
        verb: "mergePatch",
        apiVersion,
        query: { fieldManager: "alice" },
        body: { metadata: { finalizers: null } },
      };
      yield [...made, ...(isHeld ? [release] : []), { verb: "delete", apiVersion, query: {} }];
    }
    if (isHopeless) return;
  }
}

const at = <Item>(items: readonly Item[], index: number) => items[index % items.length] as Item;

/** Objects with as few faults as can be found, since a sequence gets nowhere until one is stored. */
function poolFor(crd: CrdManifest, seed: number): Sample[] {
  const validator = createValidator(crd);
  const faultsOf = (object: JsonObject) => {
    const result = validator.create(object);
    return result.ok ? [] : result.errors;
  };
  return crd.spec.versions
    .filter(({ served }) => served)
    .flatMap((version) =>
      fc
        .sample(resourceOf(crd, version), { numRuns: POOL_SIZE, seed, unbiased: true })
        .map((sample) => {
          let object: JsonObject = { ...(withSafeItems(sample) as JsonObject), metadata: { name: "cluster" } };
          for (let tries = 0; tries < 3; tries++) {
            const paths = faultsOf(object).filter(
              ({ path, reason }) => path.length > 1 && reason !== "FieldValueRequired",
            );
            for (const { path } of paths) object = omit(object, path) as JsonObject;
          }
          return { version, object, faults: faultsOf(object).length };
        })
        .sort((a, b) => a.faults - b.faults)
        .filter(({ faults }, index) => faults === 0 || index < 2),
    );
}

/** A known difference: each time the server reads `managedFields`, it rounds the keys and set members that are beyond 2^53. */
function withSafeItems(value: Json, depthInList = Number.POSITIVE_INFINITY): Json {
  if (Array.isArray(value)) return value.map((item) => withSafeItems(item, 0));
  if (!isObject(value)) return typeof value === "bigint" && depthInList <= 1 ? 2 ** 40 : value;
  return Object.fromEntries(
    Object.entries(value).map(([key, member]) => [key, withSafeItems(member, depthInList + 1)]),
  );
}

/** A copy of a value without what stands at a path. */
export function omit(value: Json, [step, ...rest]: readonly (string | number)[]): Json {
  if (typeof value !== "object" || value === null) return value;
  const entries = Object.entries(value).flatMap(([key, member]): [string, Json][] =>
    key !== String(step) ? [[key, member]] : rest.length > 0 ? [[key, omit(member, rest)]] : [],
  );
  return Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
}

function stepOf(chosen: Choices, samples: Sample[]): Step {
  const { verb, fieldManager, fieldValidation, dryRun } = chosen;
  const { version, object: source } = at(samples, chosen.source);
  const { object: donor } = at(samples, chosen.source + 1);
  const isServed =
    chosen.subresource && version.subresources?.[chosen.subresource] && verb !== "create" && verb !== "delete";
  const subresource = isServed ? chosen.subresource : undefined;
  const step: Step = { verb, apiVersion: String(source.apiVersion), ...(subresource && { subresource }), query: {} };
  if (verb === "get" || verb === "delete") return { ...step, query: verb === "delete" && dryRun ? { dryRun } : {} };

  const force = verb === "apply" ? chosen.force : undefined;
  step.query = {
    fieldManager,
    ...(force && { force }),
    ...(fieldValidation && { fieldValidation }),
    ...(dryRun && { dryRun }),
  };
  if (verb === "replace" || (chosen.isConditional && verb !== "jsonPatch"))
    step.resourceVersion = chosen.resourceVersion;
  // A known difference: the server's message for a Scale that it cannot decode names a line of its own source.
  const replicas = typeof chosen.replicas === "string" && (verb === "replace" || verb === "edit") ? 3 : chosen.replicas;
  const scale = {
    apiVersion: "autoscaling/v1",
    kind: "Scale",
    metadata: {},
    spec: chosen.omissions.length < 4 ? { replicas } : ({} as JsonObject),
  };
  const object = subresource === "scale" ? scale : objectOf(chosen, source, donor);
  if (verb === "jsonPatch") return { ...step, body: operationsOn(chosen, object) };
  const { apiVersion: _version, kind: _kind, ...patch } = object;
  return { ...step, body: verb === "mergePatch" || verb === "edit" ? patch : object };
}

const isContent = ([top]: readonly (string | number)[]) => !["apiVersion", "kind", "metadata"].includes(String(top));

function objectOf(
  { verb, edits, omissions, metadata, hasLastApplied }: Choices,
  source: JsonObject,
  donor: JsonObject,
): JsonObject {
  let object: JsonObject = { ...applyEdits(source, donor, edits), metadata };
  for (const omission of verb === "create" || verb === "replace" ? omissions.slice(3) : omissions) {
    const paths = pathsIn(object).filter(isContent);
    if (paths.length > 0) object = omit(object, at(paths, omission)) as JsonObject;
  }
  if (!hasLastApplied || verb === "jsonPatch") return object;
  const lastApplied = JSON.stringify(object, (_, value) => (typeof value === "bigint" ? undefined : value));
  return { ...object, metadata: { ...metadata, annotations: { [LAST_APPLIED]: lastApplied } } };
}

function operationsOn({ operations }: Choices, object: JsonObject): Json {
  const paths = [["spec"], ["metadata", "labels"], ...pathsIn(object).filter(isContent)];
  const pointer = (path: (string | number)[]) =>
    path.map((key) => `/${String(key).replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");
  return operations.map(({ op, path: pathChoice, from, last }) => {
    const path = at(paths, pathChoice);
    const operand: JsonObject =
      op === "move" || op === "copy"
        ? { from: pointer(at(paths, from)) }
        : op === "remove"
          ? {}
          : { value: valueAt(object, path) ?? at(JUNK, from) };
    return { op, path: pointer(last ? [...path.slice(0, -1), last] : path), ...operand };
  });
}
