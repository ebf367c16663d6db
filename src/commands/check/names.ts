import type { FoundCrd } from "../../catalogue/index.js";
import { type FieldError, type JsonObject, jsonEqual, valueAt } from "../../core/index.js";
import { isEstablished, nameConflicts, settledStatus } from "../../validation/index.js";
import type { Entry } from "../results/index.js";
import type { CrdServer } from "./crd-server.js";

export interface AcceptedCrd {
  entry: Entry;
  old: FoundCrd | undefined;
}

/** What keeps an accepted CRD from being served as it asks. */
export interface CrdStanding {
  conflicts: (FieldError & { hint: string })[];
  awaitsCaBundle: boolean;
}

const nameOf = (crd: JsonObject) => valueAt(crd, ["metadata", "name"]);

/** Schemas have no part in a CRD's status, and are slow to decode. */
function outline(manifest: unknown, server: CrdServer, old?: JsonObject): JsonObject {
  const crd = manifest as JsonObject;
  return {
    ...server.decoded({ ...crd, spec: { ...(crd.spec as JsonObject), versions: [] } }),
    status: old?.status ?? {},
  };
}

/** Installs CRDs in their order beside the old ones, and lets the server's controllers settle. */
export function standingsOf(
  accepted: readonly AcceptedCrd[],
  old: readonly FoundCrd[],
  server: CrdServer,
): Map<Entry, CrdStanding> {
  const crds = new Map(
    accepted.map(({ entry, old }) => [entry, outline(entry.value, server, old && server.deployed(old).stored)]),
  );
  const staying = old
    .filter(
      ({ name, group }) =>
        accepted.every(({ entry }) => entry.name !== name) &&
        accepted.some(({ entry }) => entry.name.endsWith(`.${group}`)),
    )
    .map((crd) => server.deployed(crd).stored);
  const all = [...staying, ...crds.values()];
  // The variants of one CRD are for different clusters.
  const rivalsOf = (crd: JsonObject) => all.filter((other) => nameOf(other) !== nameOf(crd));

  // A name that one CRD gives up may be what another is waiting for.
  for (let isSettled = false; !isSettled; ) {
    isSettled = true;
    for (const crd of crds.values()) {
      const status = settledStatus(crd, rivalsOf(crd), server);
      isSettled &&= jsonEqual(status, crd.status);
      crd.status = status;
    }
  }
  return new Map(Array.from(crds, ([entry, crd]) => [entry, standingOf(crd, rivalsOf(crd))]));
}

function standingOf(crd: JsonObject, rivals: JsonObject[]): CrdStanding {
  const outcome = isEstablished(crd) ? "keeps the names that it had" : "never serves it";
  const conflicts = nameConflicts(crd, rivals).map(({ key, reason, message, holders }) => ({
    field: `spec.names.${key}`,
    reason,
    message,
    path: ["spec", "names", key],
    hint: `the name belongs to ${holders.join(", ")}. The server stores this CRD, but ${outcome}`,
  }));
  return { conflicts, awaitsCaBundle: conflicts.length === 0 && !isEstablished(crd) };
}
