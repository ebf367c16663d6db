// `crdbox test`: runs suites offline or on a cluster, and measures their coverage.
import { findCrds } from "../../catalogue/index.js";
import type { ClusterAccess } from "../../client/index.js";
import { FileFilter } from "../../files/index.js";
import {
  backendJudge,
  Coverage,
  type CoverageEntry,
  type CoverageKeyword,
  coveredPercent,
  type Judge,
  manifestFolderOf,
  offlineJudge,
  type Plan,
  planRuns,
  type Run,
  type RunResult,
  readSuites,
  type Warn,
} from "../../suites/index.js";
import type { KubeVersion } from "../../validation/index.js";
import { deferringInterrupts } from "./interrupts.js";

export { type CoverageEntry, coveredPercent, formatWarning, isCovered, type TestCase } from "../../suites/index.js";

export interface TestListener {
  warn: Warn;
  onProgress?(done: number, total: number): void;
  /** Only on a cluster, which is cleaned before the command returns. */
  onInterrupt?(signalNumber: number): void;
}

export interface TestOptions extends TestListener {
  /** Manifests, and modules that export definitions. */
  crdPaths?: readonly string[];
  exclude?: readonly string[];
  kubeVersion: KubeVersion;
  cluster?: ClusterAccess;
  grep?: RegExp;
  coverage?: { keywords?: readonly CoverageKeyword[]; minimum?: number };
}

export interface TestReport {
  results: RunResult[];
  coverage?: CoverageEntry[];
  /** What fails the whole, apart from failed runs. */
  problems: string[];
}

/** Runs the suites in files, folders and globs. */
export async function testPaths(paths: readonly string[], options: TestOptions): Promise<TestReport> {
  const { grep, cluster } = options;
  const plan = await planFor(paths, options);
  const runs = plan.runs.filter(
    ({ suite, testCase }) => !grep || [testCase.name, suite.name ?? ""].some((name) => grep.test(name)),
  );
  const counter = options.coverage && new Coverage(plan.manifests, options.coverage.keywords);
  const results =
    cluster && runs.length > 0
      ? await judgeOnCluster(runs, cluster, options)
      : await judgeAll(runs, offlineJudge(options.kubeVersion, "--kube-version", counter), options);

  const coverage = counter?.entries();
  const minimum = options.coverage?.minimum ?? 0;
  const problems: string[] = [];
  if (runs.length === 0)
    problems.push(
      plan.runs.length > 0
        ? "no runs: no case matches --grep"
        : "no runs: found no suite with a case and a fitting manifest",
    );
  if (coverage && coveredPercent(coverage) < minimum) problems.push(`coverage is below the minimum of ${minimum}%`);
  return { results, coverage, problems };
}

async function planFor(paths: readonly string[], { crdPaths, exclude, warn }: TestOptions): Promise<Plan> {
  const filter = new FileFilter({ exclude });
  const suites = readSuites(paths, warn, filter);
  const crds = crdPaths && (await findCrds(crdPaths, { filter, isCrdFlag: true }));
  // Definitions bring TypeBox, which takes longer to load than most suites take to run.
  const needsBuiltIn = !crds && suites.some((suite) => !manifestFolderOf(suite));
  const builtIn = needsBuiltIn ? await import("../../catalogue/built-in-definitions.js") : undefined;
  const plan = planRuns(suites, { crds, builtInCrds: builtIn?.builtInSource(), filter, warn });
  for (const file of filter.unmatched) warn({ file, message: "--exclude matched nothing" });
  return plan;
}

async function judgeOnCluster(runs: readonly Run[], access: ClusterAccess, options: TestOptions) {
  const { withCluster } = await import("../../suites/cluster/backend.js");
  const crdNames = new Set(runs.map(({ suite }) => suite.crdName));
  const results = await deferringInterrupts(options.onInterrupt, (signal) =>
    withCluster({ ...access, signal }, crdNames, (backend) => judgeAll(runs, backendJudge(backend), options, signal)),
  );
  return results ?? [];
}

async function judgeAll(runs: readonly Run[], judge: Judge, { onProgress }: TestOptions, signal?: AbortSignal) {
  const results: RunResult[] = [];
  for (const run of runs) {
    if (signal?.aborted) break;
    results.push(await judge(run));
    onProgress?.(results.length, runs.length);
  }
  return results;
}
