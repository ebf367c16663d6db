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

/** A line of GitHub Actions' workflow commands, with its line break. */
export function githubAnnotation({ level, message, title, file, line, column }: Annotation): string {
  const properties = Object.entries({ file, line, col: column, title })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${escapeData(String(value)).replace(/[:,]/g, encodeURIComponent)}`);
  return `::${level}${properties.length > 0 ? " " : ""}${properties.join(",")}::${escapeData(message)}\n`;
}
