import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import type { KubeConfig } from "@kubernetes/client-node";
import { InputError, messageOf } from "../core/index.js";
import { ApiError } from "./api-error.js";
import { Connection } from "./connection.js";
import type { Cluster } from "./credentials.js";
import { NoAnswerError } from "./no-answer-error.js";

export interface ClusterAccess {
  /** The path of a file, or a cluster as `createClient` takes it. Default: KUBECONFIG, or else `~/.kube/config`. */
  kubeconfig?: string | Cluster;
  /** Default: the current one. */
  context?: string;
  /** Gets the server's warnings. Default: they are dropped. */
  onWarning?: (warning: string) => void;
}

/** Lends a command a connection. A refusal or network fault that `use` lets through becomes an `InputError`. */
export async function withConnection<T>(
  { kubeconfig, context, onWarning = () => {} }: ClusterAccess,
  use: (connection: Connection) => Promise<T>,
): Promise<T> {
  const cluster = typeof kubeconfig === "object" ? kubeconfig : await loadKubeconfig(kubeconfig, context);
  const connection = new Connection(cluster, onWarning);
  try {
    return await use(connection);
  } catch (error) {
    const location = typeof kubeconfig === "string" ? { file: kubeconfig } : {};
    if (error instanceof NoAnswerError) throw new InputError(error.message, location);
    if (!(error instanceof ApiError)) throw error;
    const what = error.code === 401 ? "refuses the credentials" : `answers ${error.code}: ${error.message}`;
    throw new InputError(`${connection.server} ${what}`, location);
  }
}

/** Of several files, the first to define a name wins, as with kubectl. No address is ever guessed. */
async function loadKubeconfig(path: string | undefined, context: string | undefined): Promise<KubeConfig> {
  if (path === "") throw new InputError("a cluster needs the path of a kubeconfig file");
  const files = path === undefined ? defaultFiles() : [path];
  const { KubeConfig } = await import("@kubernetes/client-node").catch((error: unknown) => {
    const advice = "npm install --save-dev @kubernetes/client-node@1";
    throw new InputError(`talking to a cluster needs a package: ${advice} (${firstLineOf(error)})`);
  });
  const parts = files.map((file) => loadFile(new KubeConfig(), file));
  const config = new KubeConfig();
  config.loadFromOptions({
    // kubectl takes plain HTTP as it is, and client-node only with this flag.
    clusters: parts
      .flatMap(({ clusters }) => clusters)
      .map((cluster) => (cluster.server.startsWith("http:") ? { ...cluster, skipTLSVerify: true } : cluster)),
    users: parts.flatMap(({ users }) => users),
    contexts: parts.flatMap(({ contexts }) => contexts),
    currentContext: context ?? parts.find(({ currentContext }) => currentContext)?.currentContext,
  });
  const file = files.join(delimiter);
  if (context !== undefined && !config.getContextObject(context)) {
    throw new InputError(`has no context ${JSON.stringify(context)}`, { file });
  }
  if (config.getCurrentCluster()) return config;
  throw new InputError("names no cluster: set its current-context, or pass --context", { file });
}

function defaultFiles(): string[] {
  const named = process.env.KUBECONFIG || join(homedir(), ".kube", "config");
  const files = named.split(delimiter).filter((file) => existsSync(file));
  if (files.length === 0) throw new InputError(`found no kubeconfig at ${named}`);
  return files;
}

function loadFile(config: KubeConfig, file: string): KubeConfig {
  try {
    config.loadFromFile(file);
    return config;
  } catch (error) {
    throw new InputError(`cannot read the kubeconfig: ${firstLineOf(error)}`, { file });
  }
}

/** Later lines may quote the file, which holds credentials. */
function firstLineOf(error: unknown): string | undefined {
  return messageOf(error).split("\n")[0];
}
