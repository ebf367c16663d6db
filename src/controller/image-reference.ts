import { InputError } from "../core/input-error.js";

const MAX_LENGTH = 447;
const DIGEST = /^sha256:[a-f0-9]{64}$/;
const REPOSITORY =
  /^(?<host>(?:[a-zA-Z0-9-]+\.)+[a-zA-Z0-9-]+)(?::(?<port>\d{2,5}))?\/(?:(?<namespace>[\w-]{0,61})\/)?(?<name>[\w.-]+)$/;

/** `host[:port]/[namespace/]name@sha256:<64 hex digits>` */
export interface DigestReference {
  host: string;
  port?: number;
  namespace?: string;
  name: string;
  /** With its `sha256:`. */
  digest: string;
}

/** What is wrong with a reference; nothing if it is valid. The rule is the CRDs', except that a name may not be empty. */
export function digestReferenceErrors(reference: string): string[] {
  if (reference.length > MAX_LENGTH) return [`must be at most ${MAX_LENGTH} characters`];
  const [repository = "", digest = "", ...rest] = reference.split("@");
  const errors: string[] = [];
  if (rest.length > 0 || !DIGEST.test(digest)) errors.push("must end in @sha256: and 64 lowercase hex digits");
  if (!REPOSITORY.test(repository)) {
    errors.push("must start with host[:port]/[namespace/]name, with a dot in the host and no tag");
  }
  return errors;
}

export function isDigestReference(reference: string): boolean {
  return digestReferenceErrors(reference).length === 0;
}

/** Throws if the reference is invalid. */
export function parseDigestReference(reference: string): DigestReference {
  const errors = digestReferenceErrors(reference);
  if (errors.length > 0) throw new InputError(`image reference "${reference}" ${errors.join(", and ")}`);
  const [repository = "", digest = ""] = reference.split("@");
  const { host = "", port, namespace, name = "" } = REPOSITORY.exec(repository)?.groups ?? {};
  return { host, ...(port && { port: Number(port) }), ...(namespace && { namespace }), name, digest };
}
