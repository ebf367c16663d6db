import { constants } from "node:os";
import {
  createProgress,
  EXIT,
  escapeTerminal,
  githubAnnotation,
  githubReport,
  jsonReport,
  junitReport,
  stdout,
  summaryOf,
  textReport,
} from "../../cli/index.js";
import type { CoverageKeyword } from "../../suites/coverage-keywords.js";
import { formatWarning, type SuiteWarning } from "../../suites/suite.js";
import type { KubeVersion } from "../../validation/index.js";
import { type TestOptions, testPaths } from "./test-paths.js";

const REPORTS = { text: textReport, json: jsonReport, junit: junitReport, github: githubReport };
const INTERRUPTS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

export interface TestFlags {
  crd?: string[];
  kubeVersion: KubeVersion;
  grep?: RegExp;
  coverage?: boolean;
  minCoverage?: number;
  coverageOf?: CoverageKeyword[];
  cluster?: string;
  context?: string;
  output: keyof typeof REPORTS;
}

/** Runs suites with warnings and progress on the way, writes the report, and gives the exit code. */
export async function testAndReport(paths: readonly string[], flags: TestFlags): Promise<number> {
  const progress = createProgress();
  const note = (text: string) => {
    progress.clear();
    process.stderr.write(`${escapeTerminal(text)}\n`);
  };
  const warn = (warning: SuiteWarning) => {
    if (flags.output === "github") stdout.write(githubAnnotation({ level: "warning", ...warning }));
    else note(formatWarning(warning));
  };
  const interrupts = flags.cluster === undefined ? undefined : deferInterrupts(note);
  const report = await testPaths(paths, {
    ...optionsOf(flags),
    signal: interrupts?.signal,
    warn,
    onProgress: (done, total) => progress.update(() => `${done} of ${total} runs`),
  }).finally(() => {
    progress.clear();
    interrupts?.release();
  });
  if (interrupts?.signal.aborted) return 128 + Number(interrupts.signal.reason);

  stdout.write(REPORTS[flags.output](report));
  if (flags.output === "json" || flags.output === "junit") for (const problem of report.problems) note(problem);
  return summaryOf(report).failed + report.problems.length > 0 ? EXIT.finding : EXIT.ok;
}

function optionsOf(flags: TestFlags): Omit<TestOptions, "warn"> {
  const { crd, kubeVersion, grep, cluster, context, coverageOf, minCoverage } = flags;
  const wantsCoverage = flags.coverage || coverageOf !== undefined || minCoverage !== undefined;
  return {
    crdPaths: crd,
    kubeVersion,
    grep,
    cluster: cluster === undefined ? undefined : { kubeconfig: cluster, context },
    coverage: wantsCoverage ? { keywords: coverageOf, minimum: minCoverage } : undefined,
  };
}

/** Turns Ctrl-C into an abort, so that the cluster is cleaned. A repeat is ignored: npx passes each signal on again. */
function deferInterrupts(note: (text: string) => void) {
  const controller = new AbortController();
  const interrupt = (name: NodeJS.Signals) => {
    if (!controller.signal.aborted) note("interrupted: removing what was installed on the cluster");
    controller.abort(constants.signals[name]);
  };
  // Nor may a closed terminal or pipe end the process early.
  const ignore = () => {};
  process.stderr.on("error", ignore);
  for (const name of INTERRUPTS) process.on(name, interrupt);
  return {
    signal: controller.signal,
    release() {
      process.stderr.off("error", ignore);
      for (const name of INTERRUPTS) process.off(name, interrupt);
    },
  };
}
