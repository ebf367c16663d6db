import type { FieldError } from "../../core/index.js";
import type { Excerpt, Position } from "../../yaml/index.js";

/** `error` is for what could not be checked: a broken file, or an object with no usable schema. */
export type Status = "valid" | "invalid" | "skipped" | "error";
export type Summary = Record<Status, number>;

export interface LocatedWarning extends Position {
  message: string;
  /** Our advice, kept apart from the server's text. */
  hint?: string;
  excerpt?: Excerpt;
  /** In a run on several versions, those that give this finding, unless all do. */
  kubeVersions?: string[];
}

export interface LocatedError extends FieldError, LocatedWarning {}

/** The outcome for one object, or for a document that is none. `kind` and `name` are then empty. */
export interface ObjectResult {
  file: string;
  line: number;
  kind: string;
  name: string;
  namespace?: string;
  status: Status;
  /** How a valid or invalid object was checked. */
  operation?: "create" | "update";
  /** Why it was skipped. */
  note?: string;
  errors: LocatedError[];
  warnings: LocatedWarning[];
}

/** An error of our own, which no server would word. */
export function ownError(reason: string, message: string, position: Position): LocatedError {
  return { field: "", reason, message, path: [], line: position.line, column: position.column };
}
