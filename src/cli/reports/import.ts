import type { ImportedModule } from "../../commands/import.js";
import { stdout } from "../stdout.js";
import { escapeTerminal } from "./terminal.js";

export function reportImport(modules: readonly ImportedModule[], output: string): void {
  if (output === "json") {
    stdout.write(`${JSON.stringify({ modules }, null, 2)}\n`);
    return;
  }
  for (const { path, written, warnings } of modules) {
    for (const { file, line, column, message } of warnings) {
      process.stderr.write(`${escapeTerminal(`${file}:${line}:${column}: warning: ${message}`)}\n`);
    }
    stdout.write(`${written ? "wrote" : "unchanged"} ${escapeTerminal(path)}\n`);
  }
}
