import { SCOPE_KEY } from "../../catalogue/index.js";
import { ApiError, type Connection, ignoring } from "../../client/index.js";
import { InputError, isObject, type Json, type JsonObject, valueAt } from "../../core/index.js";
import type { ApiResource } from "../../kubernetes/index.js";

export interface AggregatedSchema {
  kind: string;
  schema: JsonObject;
}

const REFERENCE = /"\$ref":"#\/(?:components\/schemas|definitions)\/([^"]+)"/g;

/**
 * A server of Go types fills in no defaults from its OpenAPI, and does not refuse a repeated key in a list, so both
 * would only raise false alarms. A field that is named `default` has a schema with a type or a reference.
 */
function withoutHints(key: string, value: unknown): unknown {
  const isDefault = key === "default" && !(isObject(value) && ["type", "$ref", "allOf"].some((name) => name in value));
  if (isDefault || key.startsWith("x-kubernetes-list-")) return undefined;
  return key === "$ref" && typeof value === "string" ? value.replace("components/schemas", "definitions") : value;
}

/** A type as a JSON Schema that holds all the types that it refers to. */
function standalone(root: JsonObject, types: JsonObject): JsonObject {
  const definitions = new Map<string, Json>();
  const collect = (schema: Json | undefined) => {
    for (const [, name = ""] of JSON.stringify(schema ?? {}).matchAll(REFERENCE)) {
      if (definitions.has(name)) continue;
      definitions.set(name, types[name] ?? {});
      collect(types[name]);
    }
  };
  collect(root);
  return JSON.parse(JSON.stringify({ ...root, definitions: Object.fromEntries(definitions) }, withoutHints));
}

/** An older aggregated server publishes only version 2 of OpenAPI. */
async function typesOf(connection: Connection, apiVersion: string): Promise<JsonObject> {
  const own = await connection.send({ path: `/openapi/v3/apis/${apiVersion}` }).catch(ignoring(404));
  const document = own ?? (await connection.send({ path: "/openapi/v2" }));
  const types = valueAt(document, own ? ["components", "schemas"] : ["definitions"]);
  return isObject(types) ? types : {};
}

/** The schemas of the kinds that can be created in one version of a group, or why the cluster does not give them. */
export async function aggregatedSchemas(
  connection: Connection,
  apiVersion: string,
): Promise<AggregatedSchema[] | string> {
  try {
    const { resources } = await connection.send<{ resources?: ApiResource[] }>({ path: `/apis/${apiVersion}` });
    const writable = (resources ?? []).filter(({ name, verbs }) => !name.includes("/") && verbs?.includes("create"));
    const types = writable.length > 0 ? await typesOf(connection, apiVersion) : {};
    const namesKind = (type: Json, kind: string) =>
      [valueAt(type, ["x-kubernetes-group-version-kind"])]
        .flat()
        .some((named) => isObject(named) && named.kind === kind && `${named.group}/${named.version}` === apiVersion);
    const schemas = writable.flatMap(({ kind, namespaced }) => {
      const type = Object.values(types).find((each) => namesKind(each, kind));
      const scope = { [SCOPE_KEY]: namespaced ? "Namespaced" : "Cluster" };
      return isObject(type) ? [{ kind, schema: { ...scope, ...standalone(type, types) } }] : [];
    });
    return schemas.length > 0 || writable.length === 0 ? schemas : "the cluster's OpenAPI does not describe it";
  } catch (error) {
    if (error instanceof ApiError || error instanceof InputError) return error.message;
    throw error;
  }
}
