import { isAbsolute, sep } from "node:path";
import { pathToFileURL } from "node:url";
import type { ObjectResult } from "../../commands/index.js";
import { type Finding, findingsOf, type ResultFormat, titleOf, withHint } from "./result-format.js";
import { jsonLine } from "./result-json.js";

const OPENING = '{"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0","runs":[{"results":[';

function uriOf(file: string): string {
  return isAbsolute(file) ? pathToFileURL(file).href : file.split(sep).map(encodeURIComponent).join("/");
}

function toSarif(result: ObjectResult, finding: Finding): object {
  const text = [titleOf(result), withHint(finding)].filter(Boolean).join(": ");
  const region = { startLine: finding.line, startColumn: finding.column };
  return {
    ruleId: finding.reason,
    level: finding.level,
    // In a SARIF message, `[text](target)` is a link.
    message: { text: text.replace(/\[([^[\]]*)\](?=\()/g, "\\[$1\\]") },
    locations: [{ physicalLocation: { artifactLocation: { uri: uriOf(result.file) }, region } }],
  };
}

/** SARIF 2.1.0, with a rule for each reason that occurs. */
export function sarifFormat(): ResultFormat {
  const reasons = new Set<string>();
  return {
    add(result) {
      let text = "";
      for (const finding of findingsOf(result)) {
        text += `${reasons.size > 0 ? "," : OPENING}\n${jsonLine(toSarif(result, finding))}`;
        reasons.add(finding.reason);
      }
      return text;
    },
    end(summary) {
      const rules = [...reasons].map((id) => ({ id, shortDescription: { text: id.replace(/\B(?=[A-Z])/g, " ") } }));
      const rest = {
        tool: { driver: { name: "crdbox", rules } },
        columnKind: "utf16CodeUnits",
        properties: { summary },
      };
      return `${reasons.size > 0 ? "" : OPENING}\n],${jsonLine(rest).slice(1)}]}\n`;
    },
  };
}
