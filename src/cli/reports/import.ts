import type { Import } from "../../commands/import.js";
import { stdout } from "../stdout.js";
import { escapeTerminal } from "./terminal.js";

export function reportImport({ modules, shared, notices = [] }: Import, output: string): void {
  for (const notice of notices) process.stderr.write(`warning: ${escapeTerminal(notice)}\n`);
  if (output === "json") {
    stdout.write(`${JSON.stringify({ modules, shared }, null, 2)}\n`);
    return;
  }
  for (const { file, line, column, message } of modules.flatMap(({ warnings }) => warnings)) {
    const place = [file, line, column].filter((part) => part !== undefined).join(":");
    process.stderr.write(`${escapeTerminal(`${place}: warning: ${message}`)}\n`);
  }
  for (const { path, written } of [...modules, ...shared]) {
    stdout.write(`${written ? "wrote" : "unchanged"} ${escapeTerminal(path)}\n`);
  }
}
