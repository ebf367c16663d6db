import { type Closing, counted, type MissingKind } from "./result-format.js";
import { escapeTerminal } from "./terminal.js";

const HOW_TO_SUPPLY = `Give these kinds a schema in one of these ways, or skip them with --ignore-missing-schemas:
  --crd PATH               files or folders of CRDs. \`crdbox pull --out PATH\` saves those of a cluster.
  --schema-location PLACE  a catalogue of JSON Schemas, as kubeconform and flux schema use
`;

function missingLine({ apiVersion, kind, count, file, line }: MissingKind): string {
  const missing = `no CRD for kind ${JSON.stringify(kind)} in version ${JSON.stringify(apiVersion)}`;
  return `${escapeTerminal(`${missing}: ${counted(count, "object")}, ${count > 1 ? "first " : ""}at ${file}:${line}`)}\n`;
}

/** The lines that come before a summary. */
export function closingText({ missingKinds, operations }: Closing = {}): string {
  const missing = missingKinds ? `${missingKinds.map(missingLine).join("")}\n${HOW_TO_SUPPLY}\n` : "";
  if (!operations) return missing;
  return `${missing}${counted(operations.creates, "create")}, ${counted(operations.updates, "update")}\n`;
}
