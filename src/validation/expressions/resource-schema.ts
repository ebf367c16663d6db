import type { CrdSchema } from "../../core/index.js";

const TEXT: CrdSchema = { type: "string" };
const METADATA: CrdSchema = { type: "object", properties: { name: TEXT, generateName: TEXT } };

/** The schema as rules see it. At the root of a resource, they may always read its type and its names. */
export function visibleSchema(schema: CrdSchema, isResourceRoot = false): CrdSchema {
  if (!isResourceRoot && !schema["x-kubernetes-embedded-resource"]) return schema;
  const { kind, apiVersion, metadata } = schema.properties ?? {};
  const texts = [kind, apiVersion, metadata?.properties?.name, metadata?.properties?.generateName];
  if (metadata?.type === "object" && texts.every((text) => text?.type === "string")) return schema;
  return { ...schema, properties: { ...schema.properties, kind: TEXT, apiVersion: TEXT, metadata: METADATA } };
}

/** The schema of a map's values. */
export function valuesSchema({ additionalProperties }: CrdSchema): CrdSchema | undefined {
  return typeof additionalProperties === "object" ? additionalProperties : undefined;
}
