import http, { type IncomingMessage } from "node:http";
import https, { type RequestOptions } from "node:https";
import { text } from "node:stream/consumers";
import { InputError, stringifyJson } from "../core/index.js";
import { ApiError } from "./api-error.js";
import { parseJson } from "./wire.js";

const KEEP_ALIVE_MS = 30_000;

/**
 * What is used of client-node's `KubeConfig`: the address, TLS, proxy and credentials. Its generated API classes are
 * not used, because their serializer drops and renames fields. Nothing is imported, so CommonJS can load this too.
 */
export interface KubeConfigLike {
  getCurrentCluster(): { server: string } | null;
  getCurrentContext(): string;
  getContextObject(name: string): { namespace?: string } | null;
  applyToHTTPSOptions(options: RequestOptions): Promise<void>;
}

export interface Call {
  method: "GET" | "POST" | "PUT" | "DELETE";
  path: string;
  query?: Record<string, string | number | boolean | undefined>;
  body?: unknown;
  signal?: AbortSignal;
  onWarning?: (warning: string) => void;
}

export async function send<Reply>(kubeConfig: KubeConfigLike, call: Call): Promise<Reply> {
  const body = await text(await open(kubeConfig, call));
  try {
    return parseJson(body) as Reply;
  } catch (cause) {
    throw new Error(`the reply to ${call.method} ${call.path} is not JSON: ${body.slice(0, 200)}`, { cause });
  }
}

/** The body of a successful reply, still unread. Any other reply is thrown as an ApiError. */
export async function open(kubeConfig: KubeConfigLike, call: Call): Promise<IncomingMessage> {
  const url = urlOf(kubeConfig, call);
  const body = call.body === undefined ? undefined : stringifyJson(call.body);
  const headers = { accept: "application/json", ...(body && { "content-type": "application/json" }) };
  const options: RequestOptions = { method: call.method, headers, signal: call.signal };
  await kubeConfig.applyToHTTPSOptions(options);

  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    const request = (url.protocol === "http:" ? http : https).request(url, options, resolve);
    // Without probes, a watch whose connection died would wait forever.
    request.setSocketKeepAlive(true, KEEP_ALIVE_MS);
    request.on("error", reject).end(body);
  });
  for (const header of response.headersDistinct.warning ?? []) (call.onWarning ?? emitWarning)(warningIn(header));
  const code = response.statusCode ?? 0;
  if (code < 200 || code >= 300) throw new ApiError(code, await text(response), call.body);
  return response;
}

/** One segment of a path. A name such as `..` or the empty string would address something else. */
export function segment(name: string | undefined, what: string): string {
  if (!name || name === "." || name === ".." || /[/%]/.test(name)) {
    throw new InputError(name ? `${what} cannot be "${name}"` : `${what} is missing`);
  }
  return encodeURIComponent(name);
}

function urlOf(kubeConfig: KubeConfigLike, { path, query = {} }: Call): URL {
  const server = kubeConfig.getCurrentCluster()?.server;
  if (!server) throw new InputError("the kubeconfig has no current cluster");
  if (!URL.canParse(server)) throw new InputError(`the kubeconfig's server "${server}" is not a URL`);
  const url = new URL(server.replace(/\/+$/, "") + path);
  for (const [key, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(key, String(value));
  return url;
}

/** `299 - "text"`, in UTF-8 that Node has read as Latin-1. */
function warningIn(header: string): string {
  const decoded = Buffer.from(header, "latin1").toString();
  return decoded.replace(/^\d+ \S+ "(.*)"$/s, "$1").replace(/\\(.)/gs, "$1");
}

function emitWarning(warning: string): void {
  process.emitWarning(warning, "KubernetesWarning");
}
