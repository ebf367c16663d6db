import { builtInGates } from "../../catalogue/built-in-gates.js";
import { fileSource } from "../../catalogue/manifest-source.js";
import { type CrdSource, joinSources } from "../../catalogue/sources.js";
import { isModulePath, loadDefinitions } from "../../crdgen/load-module.js";
import type { ClusterAccess } from "../../suites/cluster/backend.js";
import { Coverage, type CoverageEntry, coveredPercent } from "../../suites/coverage.js";
import type { CoverageKeyword } from "../../suites/coverage-keywords.js";
import { backendJudge, type Judge, offlineJudge, type RunResult } from "../../suites/judge.js";
import { manifestFolderOf, type Plan, planRuns, type Run } from "../../suites/plan.js";
import type { Suite, Warn } from "../../suites/suite.js";
import { readSuites } from "../../suites/suite-files.js";
import type { KubeVersion } from "../../validation/index.js";

export interface TestOptions {
  /** Manifests, and modules that export definitions. */
  crdPaths?: readonly string[];
  kubeVersion: KubeVersion;
  cluster?: ClusterAccess;
  grep?: RegExp;
  coverage?: { keywords?: readonly CoverageKeyword[]; minimum?: number };
  /** Stops after the run in progress. */
  signal?: AbortSignal;
  warn: Warn;
  onProgress?(done: number, total: number): void;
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
  const plan = await planFor(readSuites(paths, options.warn), options);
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

async function planFor(suites: readonly Suite[], { crdPaths, warn }: TestOptions): Promise<Plan> {
  const crds = crdPaths && (await sourceOf(crdPaths));
  // Definitions bring TypeBox, which takes longer to load than most suites take to run.
  const needsBuiltIn = !crds && suites.some((suite) => !manifestFolderOf(suite));
  const builtInCrds = needsBuiltIn ? (await import("../../catalogue/definitions.js")).builtInSource() : undefined;
  return planRuns(suites, { crds, builtInCrds, builtInGates: builtInGates(), warn });
}

async function sourceOf(paths: readonly string[]): Promise<CrdSource> {
  const manifestPaths = paths.filter((path) => !isModulePath(path));
  const sources = manifestPaths.length > 0 ? [fileSource(manifestPaths)] : [];
  for (const path of paths.filter(isModulePath)) {
    const { definitionSource } = await import("../../catalogue/definitions.js");
    sources.push(definitionSource(await loadDefinitions(path), path));
  }
  return joinSources(sources);
}

async function judgeOnCluster(runs: readonly Run[], access: ClusterAccess, options: TestOptions) {
  const { withCluster } = await import("../../suites/cluster/backend.js");
  const crdNames = new Set(runs.map(({ suite }) => suite.crdName));
  return withCluster(access, crdNames, (backend) => judgeAll(runs, backendJudge(backend), options));
}

async function judgeAll(runs: readonly Run[], judge: Judge, { signal, onProgress }: TestOptions) {
  const results: RunResult[] = [];
  for (const run of runs) {
    if (signal?.aborted) break;
    results.push(await judge(run));
    onProgress?.(results.length, runs.length);
  }
  return results;
}
