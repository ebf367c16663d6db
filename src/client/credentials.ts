import http from "node:http";
import https, { type RequestOptions } from "node:https";
import { InputError, messageOf } from "../core/index.js";

/** Further calls wait their turn. Watches do not count. */
const MAX_CONNECTIONS = 8;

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

/** A `KubeConfig`, or a server that needs no credentials, such as that of `startApiServer` or `kubectl proxy`. */
export type Cluster = KubeConfigLike | { url: string };

export function serverOf(cluster: Cluster): string {
  const server = "url" in cluster ? cluster.url : cluster.getCurrentCluster()?.server;
  if (!server) throw new InputError("the kubeconfig has no current cluster");
  if (!/^https?:/i.test(server) || !URL.canParse(server)) throw new InputError(`the server "${server}" is not a URL`);
  return server.replace(/\/+$/, "");
}

export function namespaceOf(cluster: Cluster): string {
  const context = "url" in cluster ? null : cluster.getContextObject(cluster.getCurrentContext());
  return context?.namespace || "default";
}

/** Adds the credentials, asked for each time since they expire, and an agent that keeps connections open. */
export async function authorize(cluster: Cluster, url: URL, options: RequestOptions): Promise<void> {
  try {
    if (!("url" in cluster)) await cluster.applyToHTTPSOptions(options);
  } catch (error) {
    throw new InputError(`cannot use the kubeconfig for ${url.origin}: ${messageOf(error)}`);
  }
  options.agent = keptAgent(cluster, url, options);
}

const keptAgents = new WeakMap<Cluster, { identity: string; agent: http.Agent }>();

/** client-node makes an agent for each request. The first serves for as long as the server and certificates stay. */
function keptAgent(cluster: Cluster, url: URL, options: RequestOptions): http.Agent {
  const identity = [url.origin, options.ca, options.cert, options.servername, options.rejectUnauthorized].join();
  const kept = keptAgents.get(cluster);
  if (kept?.identity === identity) return kept.agent;
  const offered = typeof options.agent === "object" ? options.agent : new (transportOf(url).Agent)();
  const agent = Object.assign(offered, { keepAlive: true, maxSockets: MAX_CONNECTIONS });
  keptAgents.set(cluster, { identity, agent });
  return agent;
}

export function transportOf(url: URL): typeof http | typeof https {
  return url.protocol === "http:" ? http : https;
}
