import { type CrdManifest, formatPath, type Path } from "../../core/index.js";
import { quote } from "../../formats/index.js";
import { aggregateMessage, distinctErrors } from "../go/field-error.js";
import type { Cause, Refused, StatusDetails } from "./write-request.js";

const REASONS = {
  400: "BadRequest",
  404: "NotFound",
  409: "Conflict",
  413: "RequestEntityTooLarge",
  415: "UnsupportedMediaType",
  422: "Invalid",
  // An error that the server did not expect has none.
  500: "",
} as const;

/** Thrown by a step that ends the request. It is no `Error`, since taking a stack trace costs more than most requests. */
export class Refusal {
  constructor(
    readonly code: Refused["code"],
    readonly message: string,
    readonly errors: Cause[] = [causeAt([], message, REASONS[code] || "InternalError")],
    readonly details?: StatusDetails,
    readonly reason: string = REASONS[code],
  ) {}

  /** The same faults, as an error that the server passes up through one more layer. */
  within(context: string): Refusal {
    return new Refusal(500, `${context}: ${this.message}`, this.errors);
  }
}

export function causeAt(path: Path, message: string, reason = "FieldValueInvalid"): Cause {
  return { field: formatPath(path) || "<nil>", reason, message, path };
}

export function badRequest(path: Path, message: string): Refusal {
  return new Refusal(400, message, [causeAt(path, message)]);
}

/** A 500 that the server does give a reason for. */
export function internalError(message: string): Refusal {
  return new Refusal(500, `Internal error occurred: ${message}`, undefined, { causes: [{ message }] }, "InternalError");
}

export function notServed(path: Path, detail: string): Refusal {
  const message = "the server could not find the requested resource";
  return new Refusal(404, message, [causeAt(path, detail, "FieldValueNotFound")], {});
}

/** What a Status is about. `kind` is the plural, except in most messages about an invalid object. */
export interface Subject {
  group: string;
  kind: string;
  name: string;
}

export function subjectOf({ spec }: CrdManifest, name: string): Subject {
  return { group: spec.group, kind: spec.names.plural, name };
}

const describe = ({ group, kind, name }: Subject) => `${group ? `${kind}.${group}` : kind} ${quote(name)}`;

function detailsOf({ group, kind, name }: Subject): StatusDetails {
  return { ...(name && { name }), ...(group && { group }), ...(kind && { kind }) };
}

export function notFound(subject: Subject): Refusal {
  return new Refusal(404, `${describe(subject)} not found`, undefined, detailsOf(subject));
}

export function conflict(subject: Subject, path: Path, detail: string): Refusal {
  const message = `Operation cannot be fulfilled on ${describe(subject)}: ${detail}`;
  return new Refusal(409, message, [causeAt(path, detail, "Conflict")], detailsOf(subject));
}

export function invalid(subject: Subject, found: readonly Cause[]): Refusal {
  const errors = distinctErrors(found);
  const causes = found.map(({ reason, message, field }) => ({ reason, message, field }));
  const message = `${describe(subject)} is invalid: ${aggregateMessage(errors)}`;
  return new Refusal(422, message, errors, { ...detailsOf(subject), causes });
}
