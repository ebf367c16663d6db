import type { TestReport } from "../../commands/test/index.js";
import { jsonLine } from "./result-json.js";
import { summaryOf } from "./test-summary.js";

export function jsonReport(report: TestReport): string {
  const runs = report.results.map(({ run: { suite, variant, testCase }, failure, kubeVersions }) => ({
    suite: suite.file,
    line: testCase.line,
    crd: variant.file,
    operation: testCase.operation,
    name: testCase.name,
    failure,
    kubeVersions,
  }));
  const members = [`"summary": ${jsonLine(summaryOf(report))}`, `"runs": ${list(runs)}`];
  if (report.problems.length > 0) members.push(`"problems": ${list(report.problems)}`);
  if (report.coverage) members.push(`"coverage": ${list(report.coverage)}`);
  return `{\n  ${members.join(",\n  ")}\n}\n`;
}

function list(items: readonly unknown[]): string {
  return items.length > 0 ? `[\n    ${items.map(jsonLine).join(",\n    ")}\n  ]` : "[]";
}
