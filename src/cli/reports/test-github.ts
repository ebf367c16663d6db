import type { TestReport } from "../../testing/test-paths.js";
import { githubAnnotation } from "./github.js";
import { coverageByCrd, failedOf, summaryLines } from "./test-summary.js";

export function githubReport(report: TestReport): string {
  const failures = failedOf(report).map(({ run: { suite, variant, testCase }, failure }) =>
    githubAnnotation({
      level: "error",
      file: suite.file,
      line: testCase.line,
      title: testCase.name,
      message: `variant: ${variant.file}\n${failure}`,
    }),
  );
  const coverage = coverageByCrd(report.coverage)
    .filter(({ gaps }) => gaps.length > 0)
    .map(({ heading, gaps }) => githubAnnotation({ level: "notice", title: heading, message: gaps.join("\n") }));
  const problems = report.problems.map((message) => githubAnnotation({ level: "error", message }));
  return `${[...failures, ...coverage, ...problems].join("")}${summaryLines(report).join("\n")}\n`;
}
