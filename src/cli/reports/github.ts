import { isAbsolute, relative, resolve, sep } from "node:path";
import { escapeTerminal } from "./terminal.js";

export interface Annotation {
  level: "error" | "warning" | "notice";
  message: string;
  title?: string;
  file?: string;
  line?: number;
  column?: number;
}

/** GitHub shows this many errors of a step as annotations, and as many warnings. */
export const MAX_ANNOTATIONS = 10;

function escapeData(text: string): string {
  return escapeTerminal(text.replace(/[%\r\n]/g, encodeURIComponent));
}

/** GitHub finds a file from the root of the checkout, whichever folder the step runs in. */
export function inWorkspace(file: string, workspace = process.env.GITHUB_WORKSPACE): string {
  if (!workspace) return file;
  const path = relative(workspace, resolve(file));
  const steps = path.split(sep);
  return steps[0] === ".." || isAbsolute(path) ? file : steps.join("/");
}

/** A line of GitHub Actions' workflow commands, with its line break. */
export function githubAnnotation({ level, message, title, file, line, column }: Annotation): string {
  const properties = Object.entries({ file: file && inWorkspace(file), line, col: column, title })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${escapeData(String(value)).replace(/[:,]/g, encodeURIComponent)}`);
  return `::${level}${properties.length > 0 ? " " : ""}${properties.join(",")}::${escapeData(message)}\n`;
}

/** The line that says how many of a step's errors and warnings GitHub leaves out, or nothing. */
export function annotationLimitNotice(errors: number, warnings = 0): string {
  const hidden = Math.max(errors - MAX_ANNOTATIONS, 0) + Math.max(warnings - MAX_ANNOTATIONS, 0);
  const limit = `GitHub shows at most ${MAX_ANNOTATIONS} errors and ${MAX_ANNOTATIONS} warnings of a step`;
  return hidden > 0 ? githubAnnotation({ level: "notice", message: `${limit}: its log has ${hidden} more` }) : "";
}
