import { dottedPath, type Json, type JsonObject, valueAt } from "../../core/index.js";
import { quote } from "../../formats/index.js";
import { badRequest, type Exchange, invalid, metadataOf, Place, Refusal } from "../../validation/index.js";
import { fieldAt, intersect, subtract } from "../ownership/fields.js";
import { idOf, type Manager, readManagers, writeManagers } from "../ownership/managers.js";
import { mergePatch } from "../patches/merge-patch.js";
import { managedFieldsOf, setManagedFields } from "../revise.js";
import { pathsOf, SCALE_VERSION, scaleOf, UNCONVERTIBLE, UNSET } from "./scale.js";

const NO_OWNER = `failed to create manager for existing fields: failed to convert live object (/; ${SCALE_VERSION}, Kind=Scale) ${UNCONVERTIBLE}`;
const REPLICAS = fieldAt(["spec", "replicas"]);

/** Has `revise` change an object's Scale, and carries the new count and its owners back to a copy of the object. */
export function scaled(exchange: Exchange, old: JsonObject, revise: (scale: JsonObject) => JsonObject): JsonObject {
  const before = scaleOf(exchange, old, UNSET);
  const managers = [...readManagers(managedFieldsOf(old)).values()];
  const owners = managers.filter((manager) => intersect(manager.fields, replicasIn(exchange, manager.apiVersion)));
  const entries = writeManagers(owners.map((owner) => ({ ...owner, apiVersion: SCALE_VERSION, fields: REPLICAS })));
  if (!entries && exchange.request.verb === "apply" && !exchange.kind.rules) throw new Refusal(500, NO_OWNER);
  const scale = revise(setManagedFields(before, entries));

  const { specReplicasPath } = pathsOf(exchange);
  const replicas = (valueAt(scale, ["spec", "replicas"]) ?? 0) as number;
  if (replicas === UNSET)
    throw badRequest(["spec", "replicas"], `the spec replicas field ${quote(specReplicasPath)} cannot be empty`);
  if (replicas < 0 && exchange.kind.rules) {
    const cause = exchange.review.make.invalid(
      Place.root.child("spec").child("replicas"),
      replicas,
      "must be greater than or equal to 0",
    );
    throw invalid({ group: "autoscaling", kind: "Scale", name: metadataOf(old).name ?? "" }, [cause]);
  }
  const count = dottedPath(specReplicasPath).reduceRight<Json>((value, key) => ({ [key]: value }), replicas);
  const object = mergePatch(old, count) as JsonObject;
  const { resourceVersion } = metadataOf(scale);
  object.metadata = { ...(old.metadata as JsonObject), ...(resourceVersion && { resourceVersion }) };
  return setManagedFields(object, writeManagers(handBack(exchange, managers, scale)));
}

function replicasIn({ kind }: Exchange, apiVersion: string) {
  const path = kind.storage.resourceOf(apiVersion)?.scale?.specReplicasPath;
  return path ? fieldAt(dottedPath(path)) : undefined;
}

/** The object's managers, once the count belongs to those who own it in the Scale. */
function handBack(exchange: Exchange, managers: Manager[], scale: JsonObject): Manager[] {
  const owners = readManagers(managedFieldsOf(scale));
  const times = new Map(managers.map((manager) => [idOf(manager), manager.time]));
  const earlier = managers
    .filter(({ apiVersion }) => exchange.kind.storage.resourceOf(apiVersion))
    .map((manager) => {
      const replicas = intersect(manager.fields, replicasIn(exchange, manager.apiVersion));
      return replicas && !owners.delete(idOf(manager))
        ? { ...manager, fields: subtract(manager.fields, replicas) }
        : manager;
    });
  const { apiVersion } = exchange.resource;
  const added = [...owners]
    .filter(([, owner]) => intersect(owner.fields, REPLICAS))
    .map(([id, owner]) => ({ ...owner, apiVersion, time: times.get(id), fields: replicasIn(exchange, apiVersion) }));
  const replaced = new Set(owners.keys());
  return [...earlier.filter((manager) => !replaced.has(idOf(manager))), ...added];
}
