import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import { setTimeout as sleep } from "node:timers/promises";
import type { KubeConfig } from "@kubernetes/client-node";
import { InputError, isObject, type JsonObject, messageOf, stringifyJson } from "../../core/index.js";
import { parseYaml } from "../../yaml/index.js";

const REQUEST_TIMEOUT_MS = 60_000;
const BUSY_CODES = new Set([429, 503]);
const BUSY_RETRIES = 10;
const MAY_HOLD_BIG_INTEGER = /[:,[]-?\d{16}/;

export interface Reply {
  ok: boolean;
  code: number;
  body: JsonObject;
  /** The server's message, if it refused. */
  message: string;
}

export interface RequestOptions {
  body?: unknown;
  headers?: Record<string, string>;
}

export interface Connection {
  request(method: string, path: string, options?: RequestOptions): Promise<Reply>;
  close(): void;
}

/**
 * Connects to the server of one kubeconfig file, and looks for no other. The Kubernetes client supplies only the
 * credentials: its own calls drop schema fields and round large integers.
 */
export async function connect(kubeconfig: string, context?: string): Promise<Connection> {
  const config = await loadKubeconfig(kubeconfig, context);
  const server = config.getCurrentCluster()?.server.replace(/\/+$/, "");
  if (!server)
    throw new InputError("names no cluster: set its current-context, or pass --context", { file: kubeconfig });
  let agent: http.Agent | undefined;

  const send = async (method: string, path: string, { body, headers }: RequestOptions): Promise<Reply> => {
    const options: https.RequestOptions = { method, headers: { "content-type": "application/json", ...headers } };
    // Asked each time, since tokens expire.
    await config.applyToHTTPSOptions(options);
    // One connection, so that behind a load balancer the server that has seen a CRD also gets its objects.
    agent ??= keptAlive(options.agent as http.Agent);
    const transport = server.startsWith("http:") ? http : https;
    const call = transport.request(server + path, {
      ...options,
      agent,
      signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS),
    });
    const payload = body === undefined ? "" : stringifyJson(body);
    call.setHeader("content-length", Buffer.byteLength(payload)).end(payload);
    const [response] = (await once(call, "response")) as [http.IncomingMessage];
    return toReply(response.statusCode ?? 0, Buffer.concat(await response.toArray()).toString());
  };

  return {
    async request(method, path, options = {}) {
      for (let attempt = 1; ; attempt++) {
        const reply = await send(method, path, options).catch((error: unknown) => {
          throw new InputError(`no answer from ${server}: ${messageOf(error)}`, { file: kubeconfig });
        });
        if (reply.code === 401) throw new InputError(`${server} refuses the credentials`, { file: kubeconfig });
        if (!BUSY_CODES.has(reply.code)) return reply;
        if (attempt > BUSY_RETRIES)
          throw new InputError(`${server} stays busy: ${reply.message}`, { file: kubeconfig });
        await sleep(50 * attempt ** 2);
      }
    },
    close: () => agent?.destroy(),
  };
}

async function loadKubeconfig(file: string, context?: string): Promise<KubeConfig> {
  if (!file) throw new InputError("--cluster needs the path of a kubeconfig file");
  const client = await import("@kubernetes/client-node").catch((error: unknown) => {
    const [cause] = messageOf(error).split("\n");
    throw new InputError(`--cluster needs a package: npm install --save-dev @kubernetes/client-node@1 (${cause})`);
  });
  const config = new client.KubeConfig();
  try {
    config.loadFromFile(file);
  } catch (error) {
    // Later lines quote the file, which holds credentials.
    throw new InputError(`cannot read the kubeconfig: ${messageOf(error).split("\n")[0]}`, { file });
  }
  if (context === undefined) return config;
  if (!config.getContextObject(context)) throw new InputError(`has no context ${JSON.stringify(context)}`, { file });
  config.setCurrentContext(context);
  return config;
}

function keptAlive(agent: http.Agent): http.Agent {
  return Object.assign(agent, { keepAlive: true });
}

function toReply(code: number, text: string): Reply {
  const body = parseBody(text);
  const message = typeof body.message === "string" ? body.message : `${code} ${text.trim()}`;
  return { ok: code >= 200 && code < 300, code, body, message };
}

function parseBody(text: string): JsonObject {
  if (!text.startsWith("{")) return {};
  const value: unknown = MAY_HOLD_BIG_INTEGER.test(text) ? parseYaml(text)[0]?.value : JSON.parse(text);
  return isObject(value) ? value : {};
}
