const DOMAIN = String.raw`([a-zA-Z0-9-]+\.)+[a-zA-Z0-9-]+`;
const PORT = "(:[0-9]{2,5})?";
const REPOSITORY = "/([a-zA-Z0-9-_]{0,61}/)?[a-zA-Z0-9-_.]*?";

export const MAX_IMAGE_LENGTH = 447;

/** What follows the `@` of a digest reference. */
export const DIGEST_PATTERN = "^sha256:[a-f0-9]{64}$";

/** What precedes it. */
export const IMAGE_NAME_PATTERN = `^${DOMAIN}${PORT}${REPOSITORY}$`;

export const LOCAL_IMAGE_NAME_PATTERN = `^(localhost|${DOMAIN})${PORT}${REPOSITORY}$`;

export const TAGGED_IMAGE_PATTERN = `^${DOMAIN}${PORT}(/[a-zA-Z0-9-_]{1,61})*/[a-zA-Z0-9-_.]+:[a-zA-Z0-9._-]+$`;

/** A tagged image in a registry that a Service exposes. */
export const IN_CLUSTER_IMAGE_PATTERN = String.raw`^[^.]+\.[^.]+\.svc:\d+/[^/]+/[^/]+:[^/]+$`;
