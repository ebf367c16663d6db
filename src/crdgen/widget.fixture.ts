import { defineCrd, defineFeatures, Type } from "../schema/index.js";
import { buildManifest } from "./manifest.js";

export const features = defineFeatures({ gates: ["A", "B"], featureSets: { Stable: [], Preview: ["A"] } });

export function widgetWith(spec, options = {}, versionOptions = {}) {
  return defineCrd({
    group: "example.com",
    kind: "Widget",
    plural: "widgets",
    scope: "Namespaced",
    features,
    versions: { v1: { schema: Type.Object({ spec }), ...versionOptions } },
    ...options,
  });
}

/** What a schema becomes as a widget's `spec`, with some gates on. */
export function lowered(spec, ...gates) {
  return buildManifest(widgetWith(spec), new Set(gates)).spec.versions[0].schema.openAPIV3Schema.properties.spec;
}
