import { type Catalogue, type KindSchema, unusable } from "../../catalogue/index.js";
import type { Result } from "../../core/index.js";
import { isObject, type JsonObject, MAX_REQUEST_BYTES } from "../../core/index.js";
import type { Validator } from "../../validation/index.js";
import type { Entry, ObjectResult } from "../results/index.js";
import { judgeUntyped, skipWithoutSchema } from "./classify.js";
import { requestSize, STORAGE_LIMIT } from "./object-size.js";
import type { OldObjects } from "./old-objects.js";

export interface CheckContext {
  catalogue: Catalogue;
  validatorOf(schema: KindSchema): Validator;
  oldObjects?: OldObjects;
  /** For objects that name none. */
  namespace?: string;
  ignoreMissingSchemas?: boolean;
}

/** These tie an export to one moment of one cluster, and say nothing about whether the manifest is right. */
const SERVER_OWNED = ["resourceVersion", "uid", "deletionTimestamp", "deletionGracePeriodSeconds"];

function asRequest(object: JsonObject, namespace: string | undefined): JsonObject {
  if (!isObject(object.metadata)) return object;
  const written = object.metadata;
  // A value of the wrong type stays, for the server to refuse.
  const owned = SERVER_OWNED.filter((key) => typeof written[key] === (key.endsWith("Seconds") ? "number" : "string"));
  if (owned.length === 0 && namespace === undefined) return object;
  const metadata = Object.fromEntries(Object.entries(written).filter(([key]) => !owned.includes(key)));
  if (namespace !== undefined && (metadata.namespace ?? "") === "") metadata.namespace = namespace;
  return { ...object, metadata };
}

function tooLarge(entry: Entry, size: number): ObjectResult {
  const message = `Request entity too large: limit is ${MAX_REQUEST_BYTES}`;
  const result = entry.judged([{ field: "", reason: "RequestEntityTooLarge", message, path: [] }], []);
  for (const error of result.errors)
    error.hint = `the object is ${size} bytes of JSON, and the server's limit is 3 MiB`;
  return result;
}

function submit(entry: Entry, schema: KindSchema, { validatorOf, oldObjects, namespace }: CheckContext): ObjectResult {
  const lacksNamespace = entry.namespace === "" && schema.manifest.spec.scope !== "Cluster";
  const size = requestSize(entry, lacksNamespace ? (namespace ?? "default") : undefined);
  if (size > MAX_REQUEST_BYTES) return tooLarge(entry, size);
  const { old, doubt } = oldObjects?.pair(entry, schema) ?? {};
  const object = asRequest(entry.value as JsonObject, namespace);
  let answer: Result<JsonObject>;
  try {
    const validator = validatorOf(schema);
    answer = old ? validator.update(asRequest(old, namespace), object) : validator.create(object);
  } catch (error) {
    const { reason, message } = unusable(schema.origin, error);
    return entry.failed(reason, message, ["kind"]);
  }
  const warnings = [...answer.warnings];
  if (doubt) warnings.push(`checked as a create: ${doubt}`);
  if (size > STORAGE_LIMIT) warnings.push(`the object is ${size} bytes of JSON, over etcd's default limit of 1.5 MiB`);
  const result = entry.judged(answer.ok ? [] : answer.errors, warnings);
  result.operation = old ? "update" : "create";
  return result;
}

async function missingSchema(entry: Entry, context: CheckContext): Promise<ObjectResult> {
  const message = `no CRD for kind ${JSON.stringify(entry.kind)} in version ${JSON.stringify(entry.apiVersion)}`;
  if (context.ignoreMissingSchemas) return entry.skipped(message);
  const { missingSchemaHint } = await import("./hints.js");
  return entry.failed("MissingSchema", message, ["kind"], missingSchemaHint(entry, context.catalogue));
}

export async function checkObject(entry: Entry, context: CheckContext): Promise<ObjectResult> {
  if (entry.apiVersion === "" || entry.kind === "") return judgeUntyped(entry);
  const { catalogue } = context;
  const schema = await catalogue.find(entry);
  if (!schema) return skipWithoutSchema(entry) ?? missingSchema(entry, context);
  if ("reason" in schema) return entry.failed(schema.reason, schema.message, ["kind"]);
  const result = submit(entry, schema, context);
  if (result.operation && result.errors.length + result.warnings.length > 0) {
    const { addHints } = await import("./hints.js");
    addHints(result, { entry, schema, catalogue });
  }
  return result;
}
