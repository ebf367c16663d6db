import type { LocatedError, LocatedWarning, ObjectResult, Summary } from "../../commands/index.js";

/** A report on objects, written as they are checked: each method gives the text that is ready. */
export interface ResultFormat {
  add(result: ObjectResult): string;
  end(summary: Summary): string;
}

/** An error or a warning, as one line of the server's words. */
export interface Finding extends LocatedWarning {
  level: "error" | "warning";
  reason: string;
}

/** The server puts the field before each cause, but has none to put before a decoding error. */
function errorText({ field, message }: LocatedError): string {
  return field === "" || message.startsWith("unknown field ") ? message : `${field}: ${message}`;
}

/** The message, after the versions that give it unless all do. */
export function withVersions({ message, kubeVersions }: Pick<LocatedWarning, "message" | "kubeVersions">): string {
  return kubeVersions ? `on ${kubeVersions.join(", ")}: ${message}` : message;
}

export function findingsOf({ errors, warnings }: ObjectResult): Finding[] {
  return [
    ...errors.map((error): Finding => ({ ...error, level: "error", message: errorText(error) })),
    ...warnings.map((warning): Finding => ({ ...warning, level: "warning", reason: "Warning" })),
  ].map((finding) => ({ ...finding, message: withVersions(finding) }));
}

export function withHint({ message, hint }: Finding): string {
  return hint ? `${message}\nhint: ${hint}` : message;
}

/** Such as `Gateway infra/edge`. Empty for a document that is no object. */
export function titleOf({ kind, namespace, name }: ObjectResult): string {
  return `${kind} ${namespace && name ? `${namespace}/` : ""}${name}`.trim();
}

export function summaryText({ valid, invalid, skipped, error }: Summary): string {
  return `${valid} valid, ${invalid} invalid, ${skipped} skipped, ${error} ${error === 1 ? "error" : "errors"}`;
}
