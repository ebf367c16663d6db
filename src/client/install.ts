import { setTimeout as sleep } from "node:timers/promises";
import { type CrdManifest, InputError, isCrdManifest } from "../core/index.js";
import { ApiError } from "./api-error.js";
import { type Call, type KubeConfigLike, segment, send } from "./transport.js";

const COLLECTION = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
const POLL_INTERVAL_MS = 100;

export interface InstallOptions {
  /** Default: 60 seconds. */
  timeoutMs?: number;
  /** Default: `process.emitWarning`. */
  onWarning?: (warning: string) => void;
}

interface StoredCrd {
  metadata: CrdManifest["metadata"] & { resourceVersion?: string; deletionTimestamp?: string };
  status?: { conditions?: { type: string; status: string; message?: string }[] | null };
}

type Send = (call: Call) => Promise<StoredCrd>;

/**
 * Creates or replaces a CRD exactly as given, and waits until its objects are served. client-node's own calls
 * silently drop `default`, `enum` and `x-kubernetes-*` from a plain manifest.
 */
export async function installCrd(
  kubeConfig: KubeConfigLike,
  manifest: CrdManifest,
  { timeoutMs = 60_000, onWarning }: InstallOptions = {},
): Promise<void> {
  if (!isCrdManifest(manifest)) {
    throw new InputError("installCrd needs a CustomResourceDefinition: generateCrd makes one from a definition");
  }
  const path = `${COLLECTION}/${segment(manifest.metadata?.name, "metadata.name of the CRD")}`;
  const signal = AbortSignal.timeout(timeoutMs);
  const call: Send = (request) => send(kubeConfig, { ...request, signal, onWarning });
  try {
    while (!(await store(call, path, manifest))) await sleep(POLL_INTERVAL_MS, undefined, { signal });
    while (!isEstablished(await call({ method: "GET", path }))) await sleep(POLL_INTERVAL_MS, undefined, { signal });
  } catch (cause) {
    if (!signal.aborted) throw cause;
    throw new Error(`${manifest.metadata.name} was not established within ${timeoutMs} ms`, { cause });
  }
}

/** False if it should be tried again: another writer came first, or an older CRD of this name is being deleted. */
async function store(call: Send, path: string, manifest: CrdManifest): Promise<boolean> {
  const stored = await call({ method: "GET", path }).catch(ignoring(404));
  if (stored?.metadata.deletionTimestamp) return false;
  // Labels, annotations and finalizers that others have added stay.
  const metadata = {
    ...stored?.metadata,
    ...manifest.metadata,
    labels: { ...stored?.metadata.labels, ...manifest.metadata.labels },
    annotations: { ...stored?.metadata.annotations, ...manifest.metadata.annotations },
    resourceVersion: stored?.metadata.resourceVersion,
  };
  const write = { body: { ...manifest, metadata }, query: { fieldValidation: "Strict" } };
  const request: Call = stored ? { ...write, method: "PUT", path } : { ...write, method: "POST", path: COLLECTION };
  return (await call(request).catch(ignoring(409))) !== undefined;
}

function isEstablished({ metadata, status }: StoredCrd): boolean {
  const conditions = status?.conditions ?? [];
  const clash = conditions.find(({ type, status }) => type === "NamesAccepted" && status === "False");
  if (clash) throw new InputError(`${metadata.name} is stored, but its names are refused: ${clash.message}`);
  return conditions.some(({ type, status }) => type === "Established" && status === "True");
}

function ignoring(code: number): (error: unknown) => undefined {
  return (error) => {
    if (error instanceof ApiError && error.code === code) return undefined;
    throw error;
  };
}
