import { PodTemplateSpec, SecretKeySelector } from "crdbox/kubernetes";
import { conditions, defineCrd, enumOf, immutable, int32, quantity, type ReadOf, refine, Type } from "crdbox/schema";

const instanceCount = int32({ description: "How many instances to run.", minimum: 1, maximum: 9, default: 1 });

const commonFields = {
  engine: immutable(enumOf(["Postgres", "MariaDB"], { description: "The server to run." })),
  storage: quantity({ description: "The size of each instance's volume.", default: "1Gi" }),
  password: Type.Optional(refine(SecretKeySelector, { description: "The superuser's password." })),
  template: Type.Optional(refine(PodTemplateSpec, { description: "What each instance's pod is made from." })),
};

const Status = Type.Object(
  {
    ready: Type.Optional(int32({ description: "How many instances take connections.", minimum: 0 })),
    conditions: Type.Optional(conditions({ description: "What the operator has observed.", maxItems: 8 })),
  },
  { description: "The database as it is." },
);

const SPEC = { description: "The database as it should be." };
const ROOT = { description: "A replicated SQL database." };

const V1alpha1 = Type.Object(
  { spec: Type.Object({ ...commonFields, size: instanceCount }, SPEC), status: Type.Optional(Status) },
  ROOT,
);

const V1 = Type.Object(
  { spec: Type.Object({ ...commonFields, replicas: instanceCount }, SPEC), status: Type.Optional(Status) },
  ROOT,
);

export const databaseCrd = defineCrd({
  group: "example.com",
  kind: "Database",
  plural: "databases",
  scope: "Namespaced",
  versions: {
    v1alpha1: { schema: V1alpha1, subresources: { status: true }, deprecated: true },
    v1: {
      schema: V1,
      storage: true,
      subresources: {
        status: true,
        scale: { specReplicasPath: ".spec.replicas", statusReplicasPath: ".status.ready" },
      },
      printerColumns: [
        { name: "Engine", type: "string", jsonPath: ".spec.engine" },
        { name: "Ready", type: "integer", jsonPath: ".status.ready" },
      ],
    },
  },
  conversion: {
    strategy: "Webhook",
    webhook: {
      conversionReviewVersions: ["v1"],
      clientConfig: { service: { namespace: "databases", name: "conversion", port: 8443 } },
    },
  },
  converters: {
    v1alpha1: { v1: ({ spec: { size, ...spec }, status }) => ({ spec: { ...spec, replicas: size }, status }) },
    v1: { v1alpha1: ({ spec: { replicas, ...spec }, status }) => ({ spec: { ...spec, size: replicas }, status }) },
  },
});

export type Database = ReadOf<typeof databaseCrd>;
