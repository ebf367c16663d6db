import {
  conditions,
  defineCrd,
  defineFeatures,
  discriminatedUnion,
  dnsLabel,
  duration,
  gated,
  immutable,
  int32,
  type ReadOf,
  setOf,
  Type,
  timestamp,
  type WriteOf,
} from "crdbox/schema";

const features = defineFeatures({
  gates: ["Encryption"],
  featureSets: { Stable: [], Preview: ["Encryption"] },
  annotations: { featureSet: "example.com/feature-set" },
});

const Destination = discriminatedUnion(
  "type",
  {
    Bucket: Type.Object({ url: Type.String({ description: "The bucket.", maxLength: 2048, pattern: "^s3://" }) }),
    Volume: Type.Object({ claimName: dnsLabel({ description: "A PersistentVolumeClaim." }) }),
  },
  { description: "Where the copies go." },
);

const Spec = Type.Object({
  database: immutable(dnsLabel({ description: "The database to copy." })),
  tables: Type.Optional(setOf(dnsLabel(), { description: "The tables to copy, if not all.", maxItems: 100 })),
  destination: Destination,
  interval: duration({
    description: "The time between two copies.",
    default: "24h",
    rules: [{ rule: "self >= duration('5m')", message: "must be 5m or more" }],
  }),
  keep: int32({ description: "How many copies to keep.", minimum: 1, default: 7 }),
  encryptionKey: gated("Encryption", Type.Optional(dnsLabel({ description: "The Secret that holds the key." }))),
});

const Status = Type.Object({
  lastCopy: Type.Optional(timestamp({ description: "When the latest copy was finished." })),
  conditions: Type.Optional(conditions({ maxItems: 8 })),
});

export const backupCrd = defineCrd({
  group: "example.com",
  kind: "Backup",
  plural: "backups",
  scope: "Namespaced",
  features,
  versions: {
    v1: {
      schema: Type.Object(
        { spec: Spec, status: Type.Optional(Status) },
        { description: "Regular copies of a database." },
      ),
      subresources: { status: true },
      selectableFields: [".spec.database"],
      printerColumns: [
        { name: "Database", type: "string", jsonPath: ".spec.database" },
        { name: "Last copy", type: "date", jsonPath: ".status.lastCopy" },
      ],
    },
  },
});

/** `interval` and `keep` are always there. */
export type Backup = ReadOf<typeof backupCrd>;

/** `interval` and `keep` may be left out. */
export type NewBackup = WriteOf<typeof backupCrd>;
