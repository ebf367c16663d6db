interface Details {
  group?: string;
  maximum?: number;
  annotations?: string;
}

/** A CRD as people write it, whose objects have a `size` of at most `maximum`. */
export function crdText(kind: string, { group = "example.com", maximum = 10, annotations = "" }: Details = {}): string {
  const plural = `${kind.toLowerCase()}s`;
  return `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: ${plural}.${group}
  annotations: {${annotations}}
spec:
  versions:
  - name: v1
    schema:
      openAPIV3Schema:
        type: object
        properties:
          size:
            type: integer
            maximum: ${maximum}
    served: true
    storage: true
  group: ${group}
  names:
    kind: ${kind}
    plural: ${plural}
  scope: Cluster
`;
}
