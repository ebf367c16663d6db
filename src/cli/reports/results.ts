import type { ObjectResult, Summary } from "../../commands/index.js";
import { EXIT } from "../options.js";
import { stdout } from "../stdout.js";
import { createProgress } from "./progress.js";
import { type ResultFormat, summaryText } from "./result-format.js";
import { jsonFormat } from "./result-json.js";
import { textFormat } from "./result-text.js";
import { colorsFor } from "./terminal.js";

export interface ReportOptions {
  /** The command, as the report's title. */
  name: string;
  output: "text" | "json" | "junit" | "sarif" | "github";
  verbose?: boolean;
}

const BATCH_LENGTH = 32 * 1024;

async function formatFor({ name, output, verbose = false }: ReportOptions): Promise<ResultFormat> {
  if (output === "text") return textFormat(colorsFor(stdout), verbose);
  if (output === "json") return jsonFormat();
  if (output === "junit") return (await import("./result-junit.js")).junitFormat(name);
  if (output === "sarif") return (await import("./result-sarif.js")).sarifFormat();
  return (await import("./result-github.js")).githubFormat();
}

/** A kind with no CRD is a finding: its manifest was read, and a server with those CRDs would refuse it. */
function exitCodeOf({ status, errors }: ObjectResult): number {
  if (status === "error") return errors[0]?.reason === "MissingSchema" ? EXIT.finding : EXIT.badInput;
  return status === "invalid" ? EXIT.finding : EXIT.ok;
}

/** Writes results to standard output as they come, and keeps `process.exitCode` up to date in case the pipe closes. */
export async function reportResults(
  results: Iterable<ObjectResult> | AsyncIterable<ObjectResult>,
  options: ReportOptions,
): Promise<void> {
  const format = await formatFor(options);
  const summary: Summary = { valid: 0, invalid: 0, skipped: 0, error: 0 };
  const progress = createProgress();
  const describe = () => `${options.name}: ${summaryText(summary)} so far`;
  const batchLength = stdout.isTTY ? 0 : BATCH_LENGTH;
  let exitCode: number = EXIT.ok;
  let pending = "";
  const flush = () => {
    progress.clear();
    process.exitCode = exitCode;
    stdout.write(pending);
    pending = "";
  };

  for await (const result of results) {
    summary[result.status]++;
    exitCode = Math.max(exitCode, exitCodeOf(result));
    pending += format.add(result);
    if (pending.length > batchLength) flush();
    if (stdout.isClosed) return;
    progress.update(describe);
  }
  pending += format.end(summary);
  if (summary.valid + summary.invalid === 0) {
    const notice = "nothing was validated\n";
    if (options.output === "text") pending += notice;
    else process.stderr.write(`crdbox: ${notice}`);
  }
  flush();
}
