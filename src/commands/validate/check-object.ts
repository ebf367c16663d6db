import { type Catalogue, type KindSchema, unusable } from "../../catalogue/index.js";
import { isObject, type JsonObject } from "../../core/index.js";
import { write } from "../../merge/index.js";
import type { FieldValidation, ServedKind, WriteOutcome } from "../../validation/index.js";
import type { Entry, ObjectResult } from "../results/index.js";
import { judgeUntyped, skipWithoutSchema } from "./classify.js";
import type { OldObjects } from "./old-objects.js";

export interface CheckContext {
  catalogue: Catalogue;
  kindOf(schema: KindSchema): ServedKind;
  fieldValidation: FieldValidation;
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

function submit(entry: Entry, schema: KindSchema, context: CheckContext): ObjectResult {
  const { kindOf, oldObjects, namespace, fieldValidation } = context;
  const { old, doubt } = oldObjects?.pair(entry, schema) ?? {};
  const body = asRequest(entry.value as JsonObject, namespace);
  let answer: WriteOutcome;
  try {
    const request = { verb: old ? "update" : "create", body, fieldValidation } as const;
    answer = write(kindOf(schema), request, old && asRequest(old, namespace));
  } catch (error) {
    const { reason, message } = unusable(schema.origin, error);
    return entry.failed(reason, message, ["kind"]);
  }
  const result = entry.judged(answer.ok ? [] : answer.errors, answer.warnings);
  if (doubt) result.warnings.push(entry.warning(`checked as a create: ${doubt}`));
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
