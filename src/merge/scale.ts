import { dottedPath, isObject, type Json, type JsonObject, type ScaleSubresource, valueAt } from "../core/index.js";
import { quote } from "../formats/index.js";
import { Place } from "../validation/go/field-error.js";
import { isInt64, jsonKind } from "../validation/go/go-value.js";
import { decodeMetadata } from "../validation/go/metadata-decode.js";
import { DecodeError, toWireValue } from "../validation/go/wire-value.js";
import {
  badRequest,
  decodeStrictly,
  type Exchange,
  invalid,
  metadataOf,
  objectIn,
  Refusal,
  undecodableBody,
  wrongVersion,
} from "../validation/index.js";
import type { Decoded } from "../validation/passes/decode.js";
import { fieldAt, intersect, subtract } from "./ownership/fields.js";
import { idOf, type Manager, readManagers, writeManagers } from "./ownership/managers.js";
import { Shape } from "./ownership/shape.js";
import { mergePatch } from "./patches/merge-patch.js";
import { managedFieldsOf, setManagedFields } from "./revise.js";
import { completeWith, resourceTarget, type Target } from "./target.js";

export const SCALE_VERSION = "autoscaling/v1";
/** What a patch finds in the Scale of an object that has no replica count: the lowest int32. */
const UNSET = -(2 ** 31);
/** The server fails at an apply to a custom resource's Scale if nobody owns the count. */
const NO_OWNER =
  "failed to create manager for existing fields: failed to convert live object (/; autoscaling/v1, Kind=Scale) " +
  "to proper version: request to convert CR to an invalid group/version: autoscaling/v1";
const REPLICAS = fieldAt(["spec", "replicas"]);
const MEMBERS = {
  spec: { type: "object", properties: { replicas: { type: "integer" } } },
  status: { type: "object", properties: { replicas: { type: "integer" }, selector: { type: "string" } } },
};
const SHAPE = new Shape({ type: "object", properties: MEMBERS }, false, true);

const pathsOf = ({ resource }: Exchange) => resource.scale as ScaleSubresource;

/** The Scale of an object. `unset` stands in for a replica count that it lacks. */
export function scaleOf(exchange: Exchange, object: JsonObject, unset = 0): JsonObject {
  const { specReplicasPath, statusReplicasPath, labelSelectorPath } = pathsOf(exchange);
  const at = (path: string | undefined) => (path ? valueAt(object, dottedPath(path)) : undefined);
  const { name, namespace, uid, resourceVersion, creationTimestamp } = metadataOf(object);
  const replicas = at(specReplicasPath) ?? (exchange.kind.rules ? 1 : unset);
  const selector = selectorText(at(labelSelectorPath));
  return {
    kind: "Scale",
    apiVersion: SCALE_VERSION,
    metadata: toWireValue({ name, namespace, uid, resourceVersion, creationTimestamp }),
    spec: replicas ? { replicas } : {},
    status: { replicas: at(statusReplicasPath) ?? 0, ...(selector && { selector }) },
  };
}

/** Kubernetes' own kinds hold their selector as an object. */
function selectorText(selector: Json | undefined): string | undefined {
  if (!isObject(selector)) return typeof selector === "string" ? selector : undefined;
  const { matchLabels, matchExpressions } =
    selector.matchLabels || selector.matchExpressions ? selector : { matchLabels: selector, matchExpressions: [] };
  const terms = Object.entries(matchLabels ?? {}).map(([key, value]) => [key, `${key}=${value}`]);
  for (const { key, operator, values = [] } of (matchExpressions ?? []) as {
    key: string;
    operator: string;
    values?: string[];
  }[]) {
    const set = `${key} ${operator.toLowerCase()} (${values.toSorted().join(",")})`;
    terms.push([key, operator === "Exists" ? key : operator === "DoesNotExist" ? `!${key}` : set]);
  }
  return terms
    .sort()
    .map(([, term]) => term)
    .join(",");
}

export function readScale(exchange: Exchange, object: JsonObject): JsonObject {
  const scale = scaleOf(exchange, object, UNSET);
  if (valueAt(scale, ["spec", "replicas"]) !== UNSET) return scale;
  const message = `the spec replicas field ${quote(pathsOf(exchange).specReplicasPath)} does not exist`;
  throw new Refusal(500, `Internal error occurred: ${message}`, undefined, { causes: [{ message }] }, "InternalError");
}

export function scaleTarget(exchange: Exchange): Target {
  return {
    kind: "Scale",
    blank: { apiVersion: SCALE_VERSION, kind: "Scale", spec: {}, status: { replicas: 0 } },
    writer: { ...resourceTarget(exchange).writer, apiVersion: SCALE_VERSION, shape: SHAPE, unowned: [] },
    decodeBody() {
      const body = objectIn(exchange.request.body);
      if (body.apiVersion && body.apiVersion !== SCALE_VERSION) throw wrongVersion(body, SCALE_VERSION);
      return decodeStrictly(exchange, () => decodeScale(body), undecodableBody(body.kind, "v1", "Scale"));
    },
    decode: decodeScale,
    complete: (applied) => completeWith(() => decodeScale(applied), applied),
  };
}

function decodeScale(sent: JsonObject): Decoded<JsonObject> {
  const {
    apiVersion: _version,
    kind: _kind,
    metadata: sentMetadata = null,
    spec,
    status,
    ...rest
  } = toWireValue(sent) as JsonObject;
  const { metadata, failure, unknownFields: unknownMetadata } = decodeMetadata(sentMetadata);
  if (failure) throw new DecodeError(failure.message, ["metadata", ...failure.path]);
  const unknown = [...Object.keys(rest).map((key) => [key]), ...unknownMetadata.map((path) => ["metadata", ...path])];
  for (const [name, part] of Object.entries({ spec, status }) as ["spec" | "status", Json | undefined][]) {
    const struct = name === "spec" ? "ScaleSpec" : "ScaleStatus";
    if (part != null && !isObject(part)) throw mismatch(part, `Scale.${name}`, `v1.${struct}`);
    for (const [key, value] of Object.entries(part ?? {})) {
      if (!Object.hasOwn(MEMBERS[name].properties, key)) unknown.push([name, key]);
      else if (value !== null && (key === "selector" ? typeof value !== "string" : !isInt32(value)))
        throw mismatch(value, `${struct}.${name}.${key}`, key === "selector" ? "string" : "int32");
    }
  }
  const [replicas, selector] = [valueAt(spec, ["replicas"]), valueAt(status, ["selector"])];
  const value: JsonObject = {
    kind: "Scale",
    apiVersion: SCALE_VERSION,
    metadata,
    spec: replicas ? { replicas } : {},
    status: { replicas: valueAt(status, ["replicas"]) ?? 0, ...(selector ? { selector } : {}) },
  };
  return { value, unknownFields: unknown.map((path) => new Place(path.join("."), path)) };
}

const isInt32 = (value: Json) => isInt64(value) && value >= UNSET && value < -UNSET;

function mismatch(value: Json, field: string, type: string): DecodeError {
  const found = jsonKind(value) + (type === "int32" && jsonKind(value) === "number" ? ` ${value}` : "");
  return new DecodeError(
    `json: cannot unmarshal ${found} into Go struct field ${field} of type ${type}`,
    field.split(".").slice(1),
  );
}

/** Has `revise` change an object's Scale, and carries the new count and its owners back to a copy of the object. */
export function scaled(exchange: Exchange, old: JsonObject, revise: (scale: JsonObject) => JsonObject): JsonObject {
  const managers = [...readManagers(managedFieldsOf(old)).values()];
  const owners = managers.filter((manager) => intersect(manager.fields, replicasIn(exchange, manager.apiVersion)));
  const entries = writeManagers(owners.map((owner) => ({ ...owner, apiVersion: SCALE_VERSION, fields: REPLICAS })));
  if (!entries && exchange.request.verb === "apply" && !exchange.kind.rules) throw new Refusal(500, NO_OWNER);
  const scale = revise(setManagedFields(scaleOf(exchange, old, UNSET), entries));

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
