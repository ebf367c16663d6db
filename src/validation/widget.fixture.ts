import { createValidator } from "../index.js";

export const API_VERSION = "test.example.com/v1";

export function crdWith(properties, { root = {}, version = {}, spec = {} } = {}) {
  const openAPIV3Schema = { type: "object", properties, ...root };
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: "widgets.test.example.com" },
    spec: {
      group: "test.example.com",
      scope: "Namespaced",
      names: { kind: "Widget", plural: "widgets" },
      versions: [{ name: "v1", served: true, storage: true, schema: { openAPIV3Schema }, ...version }],
      ...spec,
    },
  };
}

export const widget = (content = {}, metadata = {}) => ({
  apiVersion: API_VERSION,
  kind: "Widget",
  metadata: { name: "w", ...metadata },
  ...content,
});

export const object = (properties, keywords = {}) => ({ type: "object", properties, ...keywords });
export const withRules = (schema, ...rules) => ({ ...schema, "x-kubernetes-validations": rules });
export const errorLines = (result) => (result.errors ?? []).map(({ field, message }) => `${field}: ${message}`);

/** Creates a widget whose `spec` has this schema and value. */
export function createSpec(schema, spec, options = {}) {
  return createValidator(crdWith({ spec: schema }), options).create(widget({ spec }));
}

export function updateSpec(schema, oldSpec, spec, options = {}) {
  return createValidator(crdWith({ spec: schema }), options).update(widget({ spec: oldSpec }), widget({ spec }));
}
