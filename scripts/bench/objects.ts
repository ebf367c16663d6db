import { createHash } from "node:crypto";
import type { JsonObject } from "../../src/core/json.js";

let serial = 0;

/** Differs at every call, so that no input is ever seen twice. */
export function freshDigest(): string {
  return createHash("sha256").update(String(serial++)).digest("hex");
}

/** As a parser would hand it over: flat strings, and nothing shared. */
export const reparsed = <Value>(value: Value): Value => JSON.parse(JSON.stringify(value));

export function machineConfigNode(name = `worker-${freshDigest().slice(0, 12)}`): JsonObject {
  const digest = freshDigest();
  return reparsed({
    apiVersion: "machineconfiguration.openshift.io/v1",
    kind: "MachineConfigNode",
    metadata: { name },
    spec: {
      node: { name },
      pool: { name: `pool-${digest.slice(0, 4)}` },
      configVersion: { desired: `rendered-worker-${digest.slice(32)}` },
      configImage: { desiredImage: `registry.example.com/os/image-${digest.slice(4, 8)}@sha256:${digest}` },
    },
  });
}

export const KEYED_LIST_CRD = {
  apiVersion: "apiextensions.k8s.io/v1",
  kind: "CustomResourceDefinition",
  metadata: { name: "ledgers.bench.example.com" },
  spec: {
    group: "bench.example.com",
    scope: "Cluster",
    names: { kind: "Ledger", plural: "ledgers" },
    versions: [
      {
        name: "v1",
        served: true,
        storage: true,
        schema: {
          openAPIV3Schema: {
            type: "object",
            properties: {
              entries: {
                type: "array",
                maxItems: 10_000,
                "x-kubernetes-list-type": "map",
                "x-kubernetes-list-map-keys": ["name"],
                items: {
                  type: "object",
                  required: ["name", "count"],
                  properties: { name: { type: "string", maxLength: 64 }, count: { type: "integer", minimum: 0 } },
                  "x-kubernetes-validations": [{ rule: "self.count >= oldSelf.count" }, { rule: "self.name != ''" }],
                },
              },
            },
          },
        },
      },
    ],
  },
};

/** A keyed list, and the same reversed with every count raised. */
export function ledgerPair(length: number): [JsonObject, JsonObject] {
  const prefix = freshDigest().slice(0, 8);
  const entries = Array.from({ length }, (_, count) => ({ name: `${prefix}-${count}`, count }));
  const raised = entries.map(({ name, count }) => ({ name, count: count + 1 })).reverse();
  const ledger = { apiVersion: "bench.example.com/v1", kind: "Ledger", metadata: { name: prefix } };
  return [reparsed({ ...ledger, entries }), reparsed({ ...ledger, entries: raised })];
}
