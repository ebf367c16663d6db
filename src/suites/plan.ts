import { dirname, join } from "node:path";
import { CrdSource, type FoundCrd, findCrdsSync, GateTables } from "../catalogue/index.js";
import { type CrdManifest, memoize } from "../core/index.js";
import { type FileFilter, isFolder } from "../files/index.js";
import { selectVariants } from "./selection.js";
import type { Suite, TestCase, Warn } from "./suite.js";

/** One case against one manifest. */
export interface Run {
  suite: Suite;
  variant: FoundCrd;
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
  filter?: FileFilter;
  warn: Warn;
}

/** Where openshift/api's layout keeps a suite's manifests, if that folder exists. */
export function manifestFolderOf(suite: Suite): string | undefined {
  const folder = join(dirname(suite.file), "..", "..", "zz_generated.crd-manifests");
  return isFolder(folder) ? folder : undefined;
}

export function planRuns(suites: readonly Suite[], { crds, builtInCrds, filter, warn }: PlanOptions): Plan {
  const sourceIn = memoize((folder?: string) =>
    folder ? findCrdsSync([folder], { filter, allowEmpty: true }) : builtInCrds,
  );
  const tables = new GateTables();
  const manifests = new Set<CrdManifest>();

  const runs = suites.flatMap((suite) => {
    const source = crds ?? sourceIn(manifestFolderOf(suite)) ?? new CrdSource("", []);
    const variants = selectVariants(suite, source, tables, warn);
    for (const { manifest } of [...source.named(suite.crdName), ...variants]) manifests.add(manifest);
    return variants.flatMap((variant) => suite.cases.map((testCase) => ({ suite, variant, testCase })));
  });
  return { runs, manifests: [...manifests] };
}
