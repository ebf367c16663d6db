import type { Command } from "commander";
import type { CheckOptions } from "../../commands/check/check-crds.js";
import { kubeVersionOption, outputOption, repeatableOption } from "../options.js";
import type { ReportOptions } from "../reports/results.js";

type Flags = CheckOptions & Omit<ReportOptions, "name">;

export function registerCheck(program: Command): void {
  program
    .command("check")
    .description("check CRDs as the API server would on installing them")
    .argument("<paths...>", "files, folders and globs, or - for standard input")
    .option("--costs", "list each rule's estimated cost and its share of the budget (text and json)")
    .addOption(repeatableOption("--exclude <path>", "a file, folder or glob to leave out"))
    .addOption(kubeVersionOption())
    .addOption(outputOption(["text", "json", "junit", "sarif", "github"]))
    .option("--verbose", "list valid CRDs too")
    .action(async (paths: string[], flags: Flags) => {
      const { checkCrdFiles } = await import("../../commands/check/check-crds.js");
      const { reportCrdResults } = await import("../reports/crd-check.js");
      await reportCrdResults(await checkCrdFiles(paths, flags), flags);
    });
}
