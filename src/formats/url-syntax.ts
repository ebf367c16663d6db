// Any text can be cut into the parts of a URL. Whether the server takes them is a second question, with a rule per line.
import { type ByteString, quoteBytes } from "./byte-string.js";
import { isFailure } from "./failure.js";
import { parseIpBytes } from "./ip.js";

export interface UrlOptions {
  /** Only an IPv6 address may stand between brackets in a host. */
  readonly strictUrlHosts: boolean;
  /** Nothing may stand before those brackets. */
  readonly urlBracketOpensHost: boolean;
  /** The port of an http or https URL starts at the host's first colon, not at its last. */
  readonly strictUrlColons: boolean;
}

/** The parts as they were written. */
export interface UrlParts {
  text: ByteString;
  /** It must be absolute, as in the first line of an HTTP request. */
  isRequest: boolean;
  scheme: string;
  userinfo: ByteString | undefined;
  /** With the port. Undefined if there is no `//`. */
  host: ByteString | undefined;
  /** What the host has between brackets, and after them. Both are undefined while the closing one is missing. */
  brackets: { inside?: ByteString; after?: ByteString } | undefined;
  path: ByteString;
  /** The path follows a scheme without a slash, as in `mailto:a@b`. */
  isOpaque: boolean;
  query: ByteString | undefined;
}

const SCHEME_REST_QUERY = /^(?:([a-zA-Z][a-zA-Z0-9+.-]*):)?([^?]*)(?:\?(.*))?$/s;
const USERINFO_HOST_PATH = /^\/\/(?:([^/]*)@)?([^/]*)(.*)$/s;
const BAD_ESCAPE = /%(?![\da-f]{2}).{0,2}/is;
const HOST_CHARACTER = /[\w!"$&'()*+,.:;<=>[\]~-]/;

export function splitUrl(text: ByteString, isRequest: boolean, { strictUrlHosts }: UrlOptions): UrlParts {
  const [, scheme = "", rest = "", query] = SCHEME_REST_QUERY.exec(text) ?? [];
  const mayHaveHost = scheme !== "" || !(isRequest || rest.startsWith("///"));
  const [, userinfo, host, path = rest] = (mayHaveHost && USERINFO_HOST_PATH.exec(rest)) || [];
  const opened = host?.slice(host.lastIndexOf("[", strictUrlHosts ? host.length : 0));
  const [, inside, after] = /^\[(.*)\](.*)$/s.exec(opened ?? "") ?? [];
  const hasBrackets = strictUrlHosts ? host?.includes("[") : host?.startsWith("[");
  const brackets = hasBrackets ? { inside, after: after ?? /\]([^\]]*)$/.exec(host ?? "")?.[1] } : undefined;
  const isOpaque = scheme !== "" && !rest.startsWith("/");
  return { text, isRequest, scheme: scheme.toLowerCase(), userinfo, host, brackets, path, isOpaque, query };
}

export function percentDecode(text: ByteString): ByteString {
  return text.replace(/%([\da-f]{2})/gi, (_, digits: string) => String.fromCharCode(Number.parseInt(digits, 16)));
}

type Fault = string | false | undefined;

const badEscape = (token: ByteString) => `invalid URL escape ${quoteBytes(token)}`;

export function escapeFault(text: ByteString): string | undefined {
  const bad = BAD_ESCAPE.exec(text);
  return bad ? badEscape(bad[0]) : undefined;
}

/** In the order in which the server finds them. */
const RULES: ((url: UrlParts, options: UrlOptions) => Fault)[] = [
  ({ text }) => /[^ -~\x80-\xff]/.test(text) && "net/url: invalid control character in URL",
  ({ text, isRequest }) => isRequest && text === "" && "empty url",
  ({ text }) => text.startsWith(":") && "missing protocol scheme",
  ({ text, isRequest, scheme }) => isRequest && !scheme && !/^\/|^\*$/.test(text) && "invalid URI for request",
  ({ text, scheme }) => !scheme && /^[^/?]*:/.test(text) && "first path segment in URL cannot contain colon",
  ({ host = "" }, { urlBracketOpensHost }) => urlBracketOpensHost && host.lastIndexOf("[") > 0 && "invalid IP-literal",
  ({ brackets }) => brackets && brackets.after === undefined && "missing ']' in host",
  portFault,
  hostFault,
  ({ brackets }, { strictUrlHosts }) => strictUrlHosts && brackets && literalFault(brackets.inside ?? ""),
  ({ userinfo = "" }) => /[^\w.:~!$&'()*+,;=%@-]/.test(userinfo) && "net/url: invalid userinfo",
  ({ userinfo = "" }) => splitUserinfo(userinfo).map(escapeFault).find(Boolean),
  ({ path, isOpaque }) => !isOpaque && escapeFault(path),
];

/** Why the server refuses the URL, in its words. */
export function urlFault(url: UrlParts, options: UrlOptions): string | undefined {
  for (const rule of RULES) {
    const fault = rule(url, options);
    if (fault) return fault;
  }
  return undefined;
}

/** The name, and the password if there is one. */
export function splitUserinfo(userinfo: ByteString): ByteString[] {
  const colon = userinfo.indexOf(":");
  return colon < 0 ? [userinfo] : [userinfo.slice(0, colon), userinfo.slice(colon + 1)];
}

function portFault({ scheme, host = "", brackets }: UrlParts, { strictUrlColons }: UrlOptions): Fault {
  const portSyntax = strictUrlColons && /^https?$/.test(scheme) ? /:.*/s : /:[^:]*$/;
  const port = brackets?.after ?? portSyntax.exec(host)?.[0] ?? "";
  return !/^(?::\d*)?$/.test(port) && `invalid port ${quoteBytes(port)} after host`;
}

/** A name may escape only bytes beyond ASCII. A zone may escape only spaces, and what it could also hold unescaped. */
function hostFault({ host = "", brackets }: UrlParts, { strictUrlHosts }: UrlOptions): Fault {
  const inside = brackets?.inside ?? "";
  const zoneStart = inside.indexOf("%25");
  if (zoneStart < 0) return characterFault(brackets && strictUrlHosts ? inside : host, isBeyondAscii);
  return (
    characterFault(inside.slice(0, zoneStart), isBeyondAscii) ??
    characterFault(inside.slice(zoneStart), (byte) => byte === " " || HOST_CHARACTER.test(byte))
  );
}

const isBeyondAscii = (byte: ByteString) => byte >= "\x80";

function characterFault(text: ByteString, mayBeEscaped: (byte: ByteString) => boolean): string | undefined {
  for (const [token] of text.matchAll(/%.{0,2}|[^\w.\x80-\xff]/gs)) {
    if (token.startsWith("%")) {
      if (BAD_ESCAPE.test(token) || !(token === "%25" || mayBeEscaped(percentDecode(token)))) return badEscape(token);
    } else if (!HOST_CHARACTER.test(token)) return `invalid character ${quoteBytes(token)} in host name`;
  }
  return undefined;
}

function literalFault(inside: ByteString): Fault {
  const address = parseIpBytes(percentDecode(inside));
  return isFailure(address) ? `invalid host: ${address.error}` : address.bytes.length === 4 && "invalid IP-literal";
}
