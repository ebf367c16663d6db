import type { CrdManifest } from "../core/index.js";
import type { GateDemand } from "../suites/suite.js";

/** Whether each known gate is on. */
export type GateStates = ReadonlyMap<string, boolean>;

/** One manifest of a CRD. */
export interface Variant {
  /** Its path, or for a generated manifest the name that its file would have. */
  file: string;
  manifest: CrdManifest;
  /** Known for a manifest that was generated from a definition. */
  gates?: GateStates;
}

export interface CrdSource {
  /** Completes "no manifest in". */
  description: string;
  variantsOf(crdName: string): Variant[];
  /** Only definitions can make a variant for gates that no feature set combines. */
  makeVariant?(crdName: string, gates: readonly GateDemand[]): Variant | undefined;
}

/** The gates of one feature set in one cluster profile. */
export interface GateRow {
  /** The annotations by which manifests name the profile. */
  profiles: string[];
  featureSet: string;
  /** The OpenShift releases to which the row is limited, if any. */
  majorVersions: string[];
  gates: GateStates;
}

export interface GateTable {
  description: string;
  rows: GateRow[];
}

export function joinSources(sources: readonly CrdSource[]): CrdSource {
  return {
    description: sources.map(({ description }) => description).join(" or "),
    variantsOf: (crdName) => sources.flatMap((source) => source.variantsOf(crdName)),
    makeVariant: (crdName, gates) => sources.map((source) => source.makeVariant?.(crdName, gates)).find(Boolean),
  };
}
