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

function escapeData(text: string): string {
  return escapeTerminal(text.replace(/[%\r\n]/g, encodeURIComponent));
}

/** GitHub finds a file from the root of the checkout, whichever folder the step runs in. */
function inWorkspace(file: string): string {
  const workspace = process.env.GITHUB_WORKSPACE;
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
