import { type CrdSchema, RESOURCE_FIELDS } from "../../core/index.js";

/** The schema as rules see it. At the root of a resource, they may always read its type and its names. */
export function visibleSchema(schema: CrdSchema, isResourceRoot = false): CrdSchema {
  if (!isResourceRoot && !schema["x-kubernetes-embedded-resource"]) return schema;
  const { kind, apiVersion, metadata } = schema.properties ?? {};
  const texts = [kind, apiVersion, metadata?.properties?.name, metadata?.properties?.generateName];
  if (metadata?.type === "object" && texts.every((text) => text?.type === "string")) return schema;
  return { ...schema, properties: { ...schema.properties, ...RESOURCE_FIELDS } };
}
