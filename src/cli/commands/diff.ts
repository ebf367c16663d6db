import type { Command } from "commander";
import { EXIT, outputOption } from "../options.js";
import { stdout } from "../stdout.js";

export function registerDiff(program: Command): void {
  program
    .command("diff")
    .description("tell breaking changes to CRDs from safe ones, and exit with 1 on a breaking one")
    .argument("<old>", "a file or folder with the CRDs as released")
    .argument("<new>", "a file or folder with the CRDs as changed")
    .addOption(outputOption(["text", "json"]))
    .action(async (oldPath: string, newPath: string, { output }: { output: string }) => {
      const { diffPaths } = await import("../../commands/diff.js");
      const { formatChanges } = await import("../reports/diff-text.js");
      const { colorsFor } = await import("../reports/terminal.js");

      const changes = diffPaths(oldPath, newPath);
      stdout.write(
        output === "json" ? `${JSON.stringify({ changes }, null, 2)}\n` : formatChanges(changes, colorsFor(stdout)),
      );
      process.exitCode = changes.some((change) => change.breaking) ? EXIT.finding : EXIT.ok;
    });
}
