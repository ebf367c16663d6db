import type { Command } from "commander";
import type { FolderOptions } from "../../commands/gen/generate-folder.js";
import { kubeVersionOption, outputOption } from "../options.js";

export function registerGen(program: Command): void {
  program
    .command("gen")
    .description("write the manifests of the CRDs that a module defines, if the server would install them all")
    .argument("<module...>", "a .ts or .js module that exports what defineCrd() returns")
    .requiredOption("--out <dir>", "the folder for the manifests")
    .option("--check", "write nothing, and fail with a diff if the folder is out of date")
    .option("--json-schema", "also write a JSON Schema for each served version, to <dir>/json-schema")
    .addOption(kubeVersionOption())
    .addOption(outputOption(["text", "json"]))
    .action(async (modules: string[], options: FolderOptions & { output: string }) => {
      const { generateFolder, loadSources } = await import("../../commands/gen/generate-folder.js");
      const { reportGeneration } = await import("../reports/generation.js");
      reportGeneration(generateFolder(await loadSources(modules), options), options);
    });
}
