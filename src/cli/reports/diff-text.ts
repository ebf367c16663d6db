import type { CrdChange } from "../../diff/index.js";
import { type Colors, escapeTerminal } from "./terminal.js";

/** The changes under a heading for each CRD and version, the breaking ones first. */
export function formatChanges(changes: readonly CrdChange[], colors: Colors): string {
  if (changes.length === 0) return "No changes.\n";
  const headingOf = ({ crd, version }: CrdChange) => escapeTerminal(`${crd} ${version}`.trim());
  const sections = [...new Set(changes.map(headingOf))].map((heading) => {
    const own = changes.filter((change) => headingOf(change) === heading);
    const ordered = own.toSorted((a, b) => Number(b.breaking) - Number(a.breaking));
    return [colors.bold(heading), ...ordered.map((change) => formatChange(change, colors))].join("\n");
  });
  const breaking = changes.filter((change) => change.breaking).length;
  return `${sections.join("\n\n")}\n\n${breaking} breaking, ${changes.length - breaking} safe\n`;
}

function formatChange({ breaking, path, message }: CrdChange, colors: Colors): string {
  const verdict = breaking ? colors.red("breaking") : colors.green("safe    ");
  return `  ${verdict}  ${escapeTerminal(path ? `${path}: ${message}` : message)}`;
}
