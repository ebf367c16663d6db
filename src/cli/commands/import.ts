import type { Command } from "commander";
import type { ImportOptions } from "../../commands/import.js";
import { CRD_PATHS, excludeOption, kubeVersionOption, outputOption } from "../options.js";

export function registerImport(program: Command): void {
  program
    .command("import")
    .description("turn CRD manifests into TypeScript modules that generate the same CRDs")
    .argument("<path...>", CRD_PATHS)
    .requiredOption("--out <dir>", "the folder for the modules")
    .option("--force", "replace modules that exist with other content")
    .addOption(excludeOption())
    .addOption(kubeVersionOption())
    .addOption(outputOption(["text", "json"]))
    .action(async (paths: string[], options: ImportOptions & { output: string }) => {
      const { importPaths } = await import("../../commands/import.js");
      const { reportImport } = await import("../reports/import.js");
      reportImport(await importPaths(paths, options), options.output);
    });
}
