import { type ByteString, fromByteString, toByteString } from "./byte-string.js";
import { type Failure, isFailure } from "./failure.js";
import { hex, quote } from "./go-text.js";
import { escapeFault, percentDecode, splitUrl, splitUserinfo, type UrlOptions, urlFault } from "./url-syntax.js";

export type { UrlOptions };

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

function percentEncode(text: ByteString, reserved: RegExp): string {
  return text.replace(reserved, (byte) => `%${hex(byte.charCodeAt(0), 2).toUpperCase()}`);
}

/** The server keeps the escaping that it was given, unless something is left unescaped that must not be. */
function escaped(written: ByteString, reserved: RegExp): string {
  return /[^\w.~!$&'()*+,;=:@[\]%/?-]/.test(written) ? percentEncode(percentDecode(written), reserved) : written;
}

const failure = (text: string, fault: string): Failure => ({ error: `parse ${quote(text)}: ${fault}` });

function readUrl(text: string, isRequest: boolean, options: UrlOptions): Url | Failure {
  const parts = splitUrl(toByteString(text), isRequest, options);
  const fault = urlFault(parts, options);
  if (fault) return failure(text, fault);
  const { scheme, userinfo, host, brackets, path, isOpaque, query } = parts;
  return {
    scheme,
    opaque: isOpaque ? path : "",
    user: userinfo === undefined ? [] : splitUserinfo(userinfo).map(percentDecode),
    host: host && percentDecode(brackets ? `[${brackets.inside}]${brackets.after}` : host),
    escapedPath: isOpaque ? "" : escaped(path, /[^\w.~$&+,/:;=@-]/g),
    query,
    escapedFragment: "",
  };
}

/** An absolute URL or an absolute path, in which `#` has no meaning. */
export function parseRequestUri(text: string, options: UrlOptions): Url | Failure {
  return readUrl(text, true, options);
}

/** A URL that may be relative, and may have a fragment. */
export function parseUrlReference(text: string, options: UrlOptions): Url | Failure {
  const [reference = ""] = text.split("#", 1);
  const url = readUrl(reference, false, options);
  if (isFailure(url)) return url;
  const fragment = toByteString(text.slice(reference.length + 1));
  const fault = escapeFault(fragment);
  return fault ? failure(text, fault) : { ...url, escapedFragment: escaped(fragment, /[^\w.~$&+,/:;=@?!()*-]/g) };
}

/** A request URI read again with its fragment, which is what CEL's `url()` gives. */
export function parseUrl(text: string, options: UrlOptions): Url | Failure {
  const request = parseRequestUri(text, options);
  const readsTheSame = isFailure(request) || (request.scheme !== "" && !text.includes("#"));
  return readsTheSame ? request : parseUrlReference(text, options);
}

/** The host without brackets, and the port; either may be empty. */
export function splitHostPort({ host = "" }: Url): { hostname: string; port: string } {
  const end = /:\d*$/.exec(host)?.index ?? host.length;
  return { hostname: fromByteString(host.slice(0, end).replace(/^\[(.*)\]$/s, "$1")), port: host.slice(end + 1) };
}

/** The values of each query parameter. Go drops a pair that holds a semicolon or a bad escape. */
export function queryParameters({ query = "" }: Url): Map<string, string[]> {
  const parameters = new Map<string, string[]>();
  const decodeText = (text: ByteString) => fromByteString(percentDecode(text.replaceAll("+", " ")));
  for (const pair of query.split("&")) {
    if (pair === "" || pair.includes(";") || escapeFault(pair)) continue;
    const [name = ""] = pair.split("=", 1);
    const key = decodeText(name);
    const values = parameters.get(key) ?? [];
    values.push(decodeText(pair.slice(name.length + 1)));
    parameters.set(key, values);
  }
  return parameters;
}

/** The name and password, escaped, without the `@`. */
export function formatUserinfo({ user }: Url): string {
  return user.map((part) => percentEncode(part, /[^\w.~$&+,;=-]/g)).join(":");
}

/** Go's `URL.String`. Two URLs are equal in CEL when these are. */
export function formatUrl(url: Url): string {
  const { scheme, opaque, host, escapedPath, query, escapedFragment } = url;
  const userinfo = url.user.length > 0 ? `${formatUserinfo(url)}@` : "";
  const authority = userinfo + percentEncode(host ?? "", /[^\w!"$&'()*+,.:;<=>[\]~-]/g);
  const slashes = authority !== "" || (host !== undefined && scheme !== "" && escapedPath !== "") ? "//" : "";
  const ending = (query === undefined ? "" : `?${query}`) + (escapedFragment && `#${escapedFragment}`);
  return fromByteString((scheme && `${scheme}:`) + opaque + slashes + authority + escapedPath + ending);
}
