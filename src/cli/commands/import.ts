import type { Command } from "commander";
import type { ImportOptions } from "../../commands/import.js";
import { kubeVersionOption, outputOption } from "../options.js";

export function registerImport(program: Command): void {
  program
    .command("import")
    .description("turn CRD manifests into TypeScript modules that generate the same CRDs")
    .argument("<path...>", "files, folders or globs with CRDs, or - for standard input")
    .requiredOption("--out <dir>", "the folder for the modules")
    .option("--force", "replace modules that exist with other content")
    .addOption(kubeVersionOption())
    .addOption(outputOption(["text", "json"]))
    .action(async (paths: string[], options: ImportOptions & { output: string }) => {
      const { importCrds } = await import("../../commands/import.js");
      const { readCrds } = await import("../../catalogue/read-crds.js");
      const { reportImport } = await import("../reports/import.js");
      reportImport(importCrds(await readCrds(paths), options), options.output);
    });
}
