import { type ByteString, fromByteString, quoteBytes, toByteString } from "./byte-string.js";
import { type Failure, isFailure } from "./failure.js";
import { hex, quote } from "./go-text.js";
import { parseIpBytes } from "./ip.js";

/** A URL as Go's `net/url` holds it. */
export interface Url {
  readonly scheme: string;
  /** What follows the scheme when it is not a path, as in `mailto:a@b`. */
  readonly opaque: ByteString;
  /** Unescaped: the name, and the password if there is one. */
  readonly user: readonly ByteString[];
  /** Unescaped, with the port. Undefined if the URL has no `//`. */
  readonly host: ByteString | undefined;
  readonly escapedPath: string;
  readonly query: ByteString | undefined;
  readonly escapedFragment: string;
}

export interface UrlOptions {
  /** Only an IPv6 address may stand between brackets in a host. */
  readonly strictUrlHosts: boolean;
}

class UrlError {
  constructor(readonly cause: string) {}
}

const ESCAPE = /%([0-9a-fA-F]{2})/g;
const BAD_ESCAPE = /%(?![0-9a-fA-F]{2}).{0,2}/s;
const HOST_CHARACTER = /[\w!"$&'()*+,.:;<=>[\]~-]/;
const OPTIONAL_PORT = /^(?::\d*)?$/;

function decode(text: ByteString): ByteString {
  const bad = BAD_ESCAPE.exec(text);
  if (bad) throw new UrlError(`invalid URL escape ${quoteBytes(bad[0])}`);
  return text.replace(ESCAPE, (_, digits: string) => String.fromCharCode(Number.parseInt(digits, 16)));
}

function encode(text: ByteString, reserved: RegExp): string {
  return text.replace(reserved, (byte) => `%${hex(byte.charCodeAt(0), 2).toUpperCase()}`);
}

/** A host may escape only bytes beyond ASCII; a zone, only spaces and what it could also hold unescaped. */
function decodeHost(text: ByteString, part: "host" | "zone" = "host"): ByteString {
  for (const [token] of text.matchAll(/%.{0,2}|[^\w.\x80-\xff]/gs)) {
    if (!token.startsWith("%")) {
      if (!HOST_CHARACTER.test(token)) throw new UrlError(`invalid character ${quoteBytes(token)} in host name`);
      continue;
    }
    const byte = decode(token);
    const allowed = part === "host" ? byte >= "\x80" : byte === " " || HOST_CHARACTER.test(byte);
    if (!allowed && byte !== "%") throw new UrlError(`invalid URL escape ${quoteBytes(token)}`);
  }
  return decode(text);
}

function checkPort(colonAndPort: ByteString): void {
  if (!OPTIONAL_PORT.test(colonAndPort)) throw new UrlError(`invalid port ${quoteBytes(colonAndPort)} after host`);
}

function checkIpv6Literal(literal: ByteString): void {
  const address = parseIpBytes(literal);
  if (isFailure(address)) throw new UrlError(`invalid host: ${address.error}`);
  if (address.bytes.length === 4) throw new UrlError("invalid IP-literal");
}

function parseHost(host: ByteString, { strictUrlHosts }: UrlOptions): ByteString {
  const open = host.lastIndexOf("[", strictUrlHosts ? host.length : 0);
  if (open < 0) {
    if (host.includes(":")) checkPort(host.slice(host.lastIndexOf(":")));
    return decodeHost(host);
  }
  const close = host.lastIndexOf("]");
  if (close < 0) throw new UrlError("missing ']' in host");
  checkPort(host.slice(close + 1));
  const inside = host.slice(open + 1, close);
  if (!strictUrlHosts && !inside.includes("%25")) return decodeHost(host);
  const zone = inside.includes("%25") ? inside.indexOf("%25") : inside.length;
  const literal = decodeHost(inside.slice(0, zone)) + decodeHost(inside.slice(zone), "zone");
  if (strictUrlHosts) checkIpv6Literal(literal);
  return `[${literal}${host.slice(close)}`;
}

function cut(text: string, separator: string): [before: string, after?: string] {
  const index = text.indexOf(separator);
  return index < 0 ? [text] : [text.slice(0, index), text.slice(index + separator.length)];
}

function parseAuthority(authority: ByteString, options: UrlOptions): Pick<Url, "user" | "host"> {
  const at = authority.lastIndexOf("@");
  const host = parseHost(authority.slice(at + 1), options);
  if (at < 0) return { user: [], host };
  const userinfo = authority.slice(0, at);
  if (/[^\w.:~!$&'()*+,;=%@-]/.test(userinfo)) throw new UrlError("net/url: invalid userinfo");
  return { user: cut(userinfo, ":").map((part = "") => decode(part)), host };
}

/** Go keeps the escaping that it was given if that is valid, and otherwise escapes afresh. */
function normalisePath(path: ByteString): string {
  const decoded = decode(path);
  return /^[\w.~!$&'()*+,;=:@[\]%/-]*$/.test(path) ? path : encode(decoded, /[^\w.~$&+,/:;=@-]/g);
}

function normaliseFragment(fragment: ByteString): string {
  const decoded = decode(fragment);
  return /^[\w.~!$&'()*+,;=:@[\]%/?-]*$/.test(fragment) ? fragment : encode(decoded, /[^\w.~$&+,/:;=@?!()*-]/g);
}

const EMPTY_URL: Url = {
  scheme: "",
  opaque: "",
  user: [],
  host: undefined,
  escapedPath: "",
  query: undefined,
  escapedFragment: "",
};

function parse(text: ByteString, isRequest: boolean, options: UrlOptions): Url {
  if (/[^ -~\x80-\xff]/.test(text)) throw new UrlError("net/url: invalid control character in URL");
  if (text === "" && isRequest) throw new UrlError("empty url");
  if (text === "*") return { ...EMPTY_URL, escapedPath: "*" };
  if (text.startsWith(":")) throw new UrlError("missing protocol scheme");
  const scheme = /^[a-zA-Z][a-zA-Z0-9+.-]*(?=:)/.exec(text)?.[0].toLowerCase() ?? "";
  const [rest, query] = cut(scheme ? text.slice(scheme.length + 1) : text, "?");
  if (!rest.startsWith("/")) {
    if (scheme) return { ...EMPTY_URL, scheme, opaque: rest, query };
    if (isRequest) throw new UrlError("invalid URI for request");
    if (/^[^/]*:/.test(rest)) throw new UrlError("first path segment in URL cannot contain colon");
  }
  const hasAuthority = rest.startsWith("//") && (scheme !== "" || (!isRequest && !rest.startsWith("///")));
  if (!hasAuthority) return { ...EMPTY_URL, scheme, escapedPath: normalisePath(rest), query };
  const [authority] = cut(rest.slice(2), "/");
  const { user, host } = parseAuthority(authority, options);
  return { ...EMPTY_URL, scheme, user, host, escapedPath: normalisePath(rest.slice(2 + authority.length)), query };
}

function attempt<T>(text: string, work: () => T): T | Failure {
  try {
    return work();
  } catch (error) {
    if (error instanceof UrlError) return { error: `parse ${quote(text)}: ${error.cause}` };
    throw error;
  }
}

/** Go's `url.ParseRequestURI`: an absolute URL or an absolute path, in which `#` has no meaning. */
export function parseRequestUri(text: string, options: UrlOptions): Url | Failure {
  return attempt(text, () => parse(toByteString(text), true, options));
}

/** Go's `url.Parse`, which also takes a relative reference. */
export function parseUrlReference(text: string, options: UrlOptions): Url | Failure {
  const [reference, fragment] = cut(text, "#");
  const url = attempt(reference, () => parse(toByteString(reference), false, options));
  if (isFailure(url) || fragment === undefined) return url;
  return attempt(text, () => ({ ...url, escapedFragment: normaliseFragment(toByteString(fragment)) }));
}

/** A request URI read again with its fragment, which is what CEL's `url()` gives. */
export function parseUrl(text: string, options: UrlOptions): Url | Failure {
  const request = parseRequestUri(text, options);
  const readsTheSame = isFailure(request) || (request.scheme !== "" && !text.includes("#"));
  return readsTheSame ? request : parseUrlReference(text, options);
}

/** The host without brackets, and the port; either may be empty. */
export function splitHostPort({ host = "" }: Url): { hostname: string; port: string } {
  const colon = host.lastIndexOf(":");
  const end = colon >= 0 && OPTIONAL_PORT.test(host.slice(colon)) ? colon : host.length;
  return { hostname: fromByteString(host.slice(0, end).replace(/^\[(.*)\]$/s, "$1")), port: host.slice(end + 1) };
}

/** The values of each query parameter. Go drops a pair that holds a semicolon or a bad escape. */
export function queryParameters({ query = "" }: Url): Map<string, string[]> {
  const parameters = new Map<string, string[]>();
  const decodeText = (text: ByteString) => fromByteString(decode(text.replaceAll("+", " ")));
  for (const pair of query.split("&")) {
    if (pair === "" || pair.includes(";") || BAD_ESCAPE.test(pair)) continue;
    const [name, value = ""] = cut(pair, "=");
    const key = decodeText(name);
    const values = parameters.get(key) ?? [];
    values.push(decodeText(value));
    parameters.set(key, values);
  }
  return parameters;
}

/** The name and password, escaped, without the `@`. */
export function formatUserinfo({ user }: Url): string {
  return user.map((part) => encode(part, /[^\w.~$&+,;=-]/g)).join(":");
}

/** Go's `URL.String`. Two URLs are equal in CEL when these are. */
export function formatUrl(url: Url): string {
  const { scheme, opaque, host, escapedPath, query, escapedFragment } = url;
  const userinfo = url.user.length > 0 ? `${formatUserinfo(url)}@` : "";
  const authority = userinfo + encode(host ?? "", /[^\w!"$&'()*+,.:;<=>[\]~-]/g);
  const slashes = authority !== "" || (host !== undefined && scheme !== "" && escapedPath !== "") ? "//" : "";
  const ending = (query === undefined ? "" : `?${query}`) + (escapedFragment && `#${escapedFragment}`);
  return fromByteString((scheme && `${scheme}:`) + opaque + slashes + authority + escapedPath + ending);
}
