import { type Rule, Type } from "../schema/index.js";

const DOMAIN = String.raw`([a-zA-Z0-9-]+\.)+[a-zA-Z0-9-]+`;
const PORT = "(:[0-9]{2,5})?";
const REPOSITORY = "/([a-zA-Z0-9-_]{0,61}/)?[a-zA-Z0-9-_.]*?";
const TAGGED_REPOSITORY = "(/[a-zA-Z0-9-_]{1,61})*/[a-zA-Z0-9-_.]+:[a-zA-Z0-9._-]+";
const TAGGED_IN_CLUSTER = String.raw`[^.]+\.[^.]+\.svc:\d+/[^/]+/[^/]+:[^/]+`;

const NAME_MESSAGE =
  "the OCI Image name should follow the host[:port][/namespace]/name format, resembling a valid URL without the scheme";

const endsInDigest: Rule = {
  rule: "self.split('@').size() == 2 && self.split('@')[1].matches('^sha256:[a-f0-9]{64}$')",
  message:
    "the OCI Image reference must end with a valid '@sha256:<digest>' suffix, where '<digest>' is 64 characters long",
};

function namesRepository(host: string, message: string): Rule {
  return { rule: `self.split('@')[0].matches(r'^${host}${PORT}${REPOSITORY}$')`, message };
}

function imageReference(description: string, rules: Rule[]) {
  return Type.String({ description, minLength: 1, maxLength: 447, rules });
}

/** `host[:port][/namespace]/name@sha256:<digest>`: an image that cannot change under its name. */
export function digestReference(description: string) {
  return imageReference(description, [endsInDigest, namesRepository(DOMAIN, NAME_MESSAGE)]);
}

/** A digest reference whose registry may run on the node itself. */
export function localDigestReference(description: string) {
  const message = `${NAME_MESSAGE}; host must be either 'localhost' or a dot-qualified domain name`;
  return imageReference(description, [endsInDigest, namesRepository(`(localhost|${DOMAIN})`, message)]);
}

/** `host[:port][/namespace]/name:tag`: where an image that has no digest yet is pushed. */
export function tagReference(description: string) {
  return imageReference(description, [
    {
      rule: `self.matches(r'^${DOMAIN}${PORT}${TAGGED_REPOSITORY}$') || self.matches(r'^${TAGGED_IN_CLUSTER}$')`,
      message: `${NAME_MESSAGE}. Or it must be a valid .svc followed by a port, repository, image name, and tag.`,
    },
  ]);
}
