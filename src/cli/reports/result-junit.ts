import type { ObjectResult } from "../../commands/index.js";
import { type JunitCase, JunitWriter } from "./junit.js";
import { type Finding, findingsOf, type ResultFormat, titleOf, withHint } from "./result-format.js";

function toCase(result: ObjectResult): JunitCase {
  const { file, line, status } = result;
  const findings = findingsOf(result);
  const linesOf = (level: Finding["level"]) =>
    findings
      .filter((finding) => finding.level === level)
      .map((finding) => `${finding.file}:${finding.line}:${finding.column}: ${withHint(finding)}`)
      .join("\n");
  const testCase = { suite: file, name: titleOf(result) || `line ${line}`, file, line, output: linesOf("warning") };
  if (status === "valid") return testCase;
  if (status === "skipped") return { ...testCase, outcome: { type: "skipped", message: result.note ?? "" } };
  const type = status === "invalid" ? "failure" : "error";
  return { ...testCase, outcome: { type, message: findings[0]?.message ?? "", detail: linesOf("error") } };
}

export function junitFormat(name: string): ResultFormat {
  const writer = new JunitWriter(name);
  return { add: (result) => writer.add(toCase(result)), end: () => writer.end() };
}
