import { dirname, join } from "node:path";
import { findGateFolder, readGateFolder } from "../catalogue/gate-files.js";
import { fileSource } from "../catalogue/manifest-source.js";
import type { CrdSource, GateTable, Variant } from "../catalogue/sources.js";
import type { CrdManifest } from "../core/index.js";
import { memoize } from "../core/index.js";
import { isFolder } from "./disk.js";
import { selectVariants } from "./selection.js";
import type { Suite, TestCase, Warn } from "./suite.js";

/** One case against one manifest. */
export interface Run {
  suite: Suite;
  variant: Variant;
  testCase: TestCase;
}

export interface Plan {
  /** By suite, then by variant. */
  runs: Run[];
  /** Every manifest of the CRDs that the suites name, also those that no suite fits. */
  manifests: CrdManifest[];
}

export interface PlanOptions {
  /** The CRDs of every suite, if the user gave any. */
  crds?: CrdSource;
  /** For a suite that has no manifests beside it. */
  builtInCrds?: CrdSource;
  builtInGates: GateTable;
  warn: Warn;
}

/** Where openshift/api's layout keeps a suite's manifests, if that folder exists. */
export function manifestFolderOf(suite: Suite): string | undefined {
  const folder = join(dirname(suite.file), "..", "..", "zz_generated.crd-manifests");
  return isFolder(folder) ? folder : undefined;
}

export function planRuns(suites: readonly Suite[], { crds, builtInCrds, builtInGates, warn }: PlanOptions): Plan {
  const sourceIn = memoize((folder: string | undefined) => (folder ? fileSource([folder]) : builtInCrds));
  const gatesIn = memoize((folder: string | undefined) => (folder ? readGateFolder(folder) : undefined));
  const gatesAbove = memoize((folder: string) => gatesIn(findGateFolder(folder)));
  const manifests = new Set<CrdManifest>();

  const runs = suites.flatMap((suite) => {
    const source = crds ?? sourceIn(manifestFolderOf(suite)) ?? fileSource([]);
    const lookup = { files: () => gatesAbove(dirname(suite.file)), builtIn: builtInGates };
    const variants = selectVariants(suite, source, lookup, warn);
    for (const { manifest } of [...source.variantsOf(suite.crdName), ...variants]) manifests.add(manifest);
    return variants.flatMap((variant) => suite.cases.map((testCase) => ({ suite, variant, testCase })));
  });
  return { runs, manifests: [...manifests] };
}
