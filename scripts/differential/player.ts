import { isObject, type Json, type JsonObject, jsonEqual, stringifyJson, valueAt } from "../../src/core/index.js";
import { LAST_APPLIED, mergePatch } from "../../src/merge/index.js";
import type { ControlPlane } from "../support/control-plane.js";
import type { Step, Verb } from "./sequences.js";
import { answerIn, type InstalledCrd, type ServerAnswer } from "./server.js";

const METHODS: Record<Verb, [method: string, contentType?: string]> = {
  create: ["POST"],
  replace: ["PUT"],
  edit: ["PUT"],
  apply: ["PATCH", "application/apply-patch+yaml"],
  mergePatch: ["PATCH", "application/merge-patch+json"],
  jsonPatch: ["PATCH", "application/json-patch+json"],
  get: ["GET"],
  delete: ["DELETE"],
};

/** An answer without what each server makes up for itself: identifiers, times, and the orders that follow from chance. */
export interface Outcome {
  code: number;
  warnings: string[];
  /** The `resourceVersion` is a new one. */
  written?: boolean;
  body: Json;
}

/** Sends the steps of one sequence to one server. */
export class Player {
  private readonly versions: string[] = [];
  /** The last object that was answered with, and the last one that was no dry run. */
  private latest: JsonObject | undefined;
  private stored: JsonObject | undefined;

  constructor(
    private readonly request: ControlPlane["request"],
    private readonly crd: InstalledCrd,
    private readonly name: string,
  ) {}

  async play(step: Step): Promise<Outcome> {
    const { verb, apiVersion, subresource, query } = step;
    const path = [this.crd.url(apiVersion), verb !== "create" && this.name, subresource].filter(Boolean).join("/");
    const [method, contentType] = METHODS[verb];
    const answer = answerIn(
      await this.request(method, `${path}?${new URLSearchParams(query)}`, this.bodyOf(step), contentType),
    );
    const { code, body } = answer;
    const warnings = answer.warnings.toSorted();
    if (body.kind === "Status" || !isObject(body.metadata)) return { code, warnings, body: steadyStatus(answer) };

    const { resourceVersion } = body.metadata;
    const written = !query.dryRun && resourceVersion !== this.versions.at(-1);
    if (written) this.versions.push(String(resourceVersion));
    const isReordered = this.stored !== undefined && isOnlyReordered(this.stored, body);
    if (subresource !== "scale") this.latest = body;
    if (subresource !== "scale" && !query.dryRun) this.stored = body;
    return { code, warnings, written: written && !isReordered, body: steadyObject(body) };
  }

  private bodyOf({ verb, body, resourceVersion, apiVersion, subresource }: Step): Json | undefined {
    if (!isObject(body)) return body;
    const metadata: JsonObject = { ...(body.metadata as JsonObject), name: this.name };
    if (resourceVersion) metadata.resourceVersion = this.versions.at(resourceVersion === "first" ? 0 : -1) ?? "1";
    if (verb !== "edit") return { ...body, metadata };
    const type =
      subresource === "scale"
        ? { apiVersion: "autoscaling/v1", kind: "Scale" }
        : { ...this.latest, apiVersion, kind: this.crd.crd.spec.names.kind };
    return mergePatch(type, { ...body, metadata });
  }
}

const sortedByText = (items: Json[]) =>
  [...new Map(items.map((item) => [stringifyJson(item), item]))].sort().map(([, item]) => item);

const keyOf = ({ manager, operation, apiVersion, subresource }: JsonObject) =>
  [manager, operation, apiVersion, subresource].join();

function steadyObject(object: JsonObject): JsonObject {
  const metadata = { ...(object.metadata as JsonObject) };
  for (const key of ["uid", "resourceVersion", "creationTimestamp", "deletionTimestamp"])
    if (metadata[key]) metadata[key] = "set";
  const lastApplied = valueAt(metadata, ["annotations", LAST_APPLIED]);
  if (typeof lastApplied === "string")
    metadata.annotations = mergePatch(metadata.annotations, {
      [LAST_APPLIED]: lastApplied.replace(/(?<="resourceVersion":")\d+/, "set"),
    });
  if (Array.isArray(metadata.managedFields)) {
    metadata.managedFields = (metadata.managedFields as JsonObject[])
      .map((entry) => ({ ...entry, time: entry.time !== undefined }))
      .sort((a, b) => keyOf(a).localeCompare(keyOf(b)));
  }
  return { ...object, metadata };
}

/** A known difference: once the clock has moved on, a real server may store an object only to reorder its `managedFields`. */
function isOnlyReordered(before: JsonObject, after: JsonObject): boolean {
  const order = ({ metadata }: JsonObject) =>
    ((metadata as JsonObject).managedFields as JsonObject[] | undefined)?.map(keyOf);
  const content = (object: JsonObject) => [steadyObject(object).metadata, object.status];
  return !jsonEqual(order(before), order(after)) && jsonEqual(content(before), content(after));
}

function steadyText(text: Json | undefined): string {
  return (
    String(text)
      .replace(/[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/g, "UID")
      .replace(/0x[0-9a-f]{8,}/g, "0x")
      // A refused patch is quoted as its whole result, with times and identifiers, and with keys in the order of their source.
      .replace(/^((?:patch: )?Invalid value: )"\{.*\}"(?=: )/s, "$1PATCHED")
  );
}

function steadyStatus({ body }: ServerAnswer): JsonObject {
  const { message, details, ...status } = body;
  const { causes, uid, ...subject } = (details ?? {}) as JsonObject;
  const steady: JsonObject = { ...status, details: details ? { ...subject, uid: uid !== undefined } : null };
  // The server walks maps in random order, which shows in the order of causes and of the lines that list faults.
  if (!Array.isArray(causes)) return { ...steady, message: steadyText(message).split("\n").sort() };
  const lines = (causes as JsonObject[]).map(
    ({ field, message, reason }) => `${field}: ${steadyText(message)} (${reason})`,
  );
  return { ...steady, causes: sortedByText(lines), message: steadyText(message).replace(/ is invalid: .*/s, "") };
}
