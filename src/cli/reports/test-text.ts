import type { TestReport } from "../../testing/test-paths.js";
import { type Colors, colorsFor, escapeTerminal } from "./terminal.js";
import { coverageByCrd, type FailedRun, failedOf, summaryLines } from "./test-summary.js";

export function textReport(report: TestReport, colors = colorsFor(process.stdout)): string {
  const failures = failedOf(report).map((failed) => failureLines(failed, colors));
  const coverage = coverageByCrd(report.coverage).map(({ heading, gaps }) => [
    colors.bold(escapeTerminal(heading)),
    ...gaps.map((gap) => `  ${escapeTerminal(gap)}`),
  ]);
  const summary = [...summaryLines(report), ...report.problems.map((problem) => colors.red(problem))];
  return [...failures, ...coverage, summary].map((lines) => `${lines.join("\n")}\n`).join("\n");
}

function failureLines({ run, failure }: FailedRun, colors: Colors): string[] {
  const { suite, variant, testCase } = run;
  const title = `${suite.file}:${testCase.line}: ${testCase.operation}: ${testCase.name}`;
  const details = [`variant: ${variant.file}`, ...failure.split("\n")].map(escapeTerminal);
  const painted = (line: string) =>
    line.startsWith("- ") ? colors.red(line) : line.startsWith("+ ") ? colors.green(line) : line;
  return [
    `${colors.red("FAIL")} ${colors.bold(escapeTerminal(title))}`,
    ...details.map((line) => `  ${painted(line)}`),
  ];
}
