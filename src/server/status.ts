import type { FieldError } from "../core/index.js";
import { quote } from "../formats/index.js";
import { aggregateMessage, type StatusDetails } from "../validation/index.js";

export interface StatusFields {
  code: number;
  message: string;
  reason?: string;
  details?: StatusDetails & { retryAfterSeconds?: number };
  metadata?: { continue: string };
}

/** A refusal. Whoever answers the request sends it as a Status. */
export class StatusError extends Error {
  constructor(readonly fields: StatusFields) {
    super(fields.message);
  }

  get status(): object {
    const { code, message, reason, details, metadata = {} } = this.fields;
    return {
      kind: "Status",
      apiVersion: "v1",
      metadata,
      status: "Failure",
      message,
      reason: reason || undefined,
      details,
      code,
    };
  }
}

/** What a Status is about. `name` is a plural such as `configmaps`, or in some refusals a kind. */
export interface Subject {
  group: string;
  name: string;
}

export const qualifiedName = ({ group, name }: Subject): string => (group ? `${name}.${group}` : name);

export function detailsOf(subject: Subject, name?: string): StatusDetails {
  return { name: name || undefined, group: subject.group || undefined, kind: subject.name };
}

export function refusal(code: number, reason: string, message: string, details?: StatusFields["details"]): StatusError {
  return new StatusError({ code, reason, message, details });
}

export const badRequest = (message: string): StatusError => refusal(400, "BadRequest", message);
export const expired = (message: string): StatusError => refusal(410, "Expired", message);
/** The server passes on some errors of its libraries as they are, with no reason. */
export const unexplained = (message: string): StatusError => refusal(500, "", message);

/** For what a real server does and this one does not. */
export function notServed(what: string): StatusError {
  return refusal(501, "NotImplemented", `crdbox's in-memory server does not ${what}`);
}

export function notFound(subject: Subject, name: string): StatusError {
  return refusal(404, "NotFound", `${qualifiedName(subject)} ${quote(name)} not found`, detailsOf(subject, name));
}

export function forbidden(subject: Subject, name: string, why: string, causes?: StatusDetails["causes"]): StatusError {
  const message = `${qualifiedName(subject)} ${quote(name)} is forbidden: ${why}`;
  return refusal(403, "Forbidden", message, { ...detailsOf(subject, name), causes });
}

export function conflict(subject: Subject, name: string, why: string): StatusError {
  const message = `Operation cannot be fulfilled on ${qualifiedName(subject)} ${quote(name)}: ${why}`;
  return refusal(409, "Conflict", message, detailsOf(subject, name));
}

export function invalidOptions(kind: string, errors: FieldError[]): StatusError {
  const subject = { group: "meta.k8s.io", name: kind };
  const causes = errors.map(({ reason, message, field }) => ({ reason, message, field }));
  const message = `${qualifiedName(subject)} "" is invalid: ${aggregateMessage(errors)}`;
  return refusal(422, "Invalid", message, { ...detailsOf(subject), causes });
}

export function versionTooLarge(wanted: number, current: number): StatusError {
  return refusal(504, "Timeout", `Timeout: Too large resource version: ${wanted}, current: ${current}`, {
    causes: [{ reason: "ResourceVersionTooLarge", message: "Too large resource version" }],
    retryAfterSeconds: 1,
  });
}

/** Anything that a handler throws, as a refusal. */
export function asStatusError(error: unknown): StatusError {
  return error instanceof StatusError ? error : refusal(500, "InternalError", `Internal error occurred: ${error}`);
}
