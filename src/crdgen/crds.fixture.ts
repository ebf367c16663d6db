export function crdWith(root, { names = {}, version = {}, spec = {}, metadata = {} } = {}) {
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: "kettles.example.com", ...metadata },
    spec: {
      group: "example.com",
      names: { kind: "Kettle", listKind: "KettleList", plural: "kettles", singular: "kettle", ...names },
      scope: "Namespaced",
      versions: [{ name: "v1", served: true, storage: true, schema: { openAPIV3Schema: root }, ...version }],
      ...spec,
    },
  };
}

export const object = (properties, rest = {}) => ({ type: "object", properties, ...rest });
export const text = (rest = {}) => ({ type: "string", ...rest });
export const list = (items, rest = {}) => ({ type: "array", items, ...rest });
export const withSpec = (properties, rest = {}) => crdWith(object({ spec: object(properties, rest) }));
