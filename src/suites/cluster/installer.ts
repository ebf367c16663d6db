import { randomUUID } from "node:crypto";
import type { CrdManifest } from "../../core/index.js";
import { InputError, messageOf, stringifyJson } from "../../core/index.js";
import { UnusableCrdError } from "../backend.js";
import type { Connection, Reply } from "./connection.js";
import { pollUntil } from "./poll.js";

const CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
const OWNER_LABEL = "crdbox-test";
const AS_TABLE = { accept: "application/json;as=Table;v=v1;g=meta.k8s.io" };

interface LiveCrd extends CrdManifest {
  metadata: CrdManifest["metadata"] & { uid: string; resourceVersion: string };
  status?: { conditions?: { type: string; status: string; message?: string }[] | null };
}

/** Installs, replaces and removes CRDs, and touches none that it did not install itself. */
export class Installer {
  readonly #owner = randomUUID();
  /** Each CRD that may be on the server, and its manifest once that is known to be served. */
  readonly #installed = new Map<string, CrdManifest | undefined>();
  #revision = 0;

  constructor(private readonly connection: Connection) {}

  /** Throws if the server has a CRD of this name that is not ours. */
  async ownCrd(name: string): Promise<LiveCrd | undefined> {
    const live = await this.#read(name);
    const owner = live?.metadata.labels?.[OWNER_LABEL];
    if (!live || owner === this.#owner) return live;
    const advice = owner
      ? `Another "crdbox test" is running, or was killed: then remove it with "kubectl delete crd ${name}"`
      : "Use a cluster without it";
    throw new InputError(`refusing to replace the CRD ${name}, which this run did not install. ${advice}`);
  }

  async install(crd: CrdManifest): Promise<void> {
    const { name } = crd.metadata;
    if (this.#installed.get(name) === crd) return;
    const live = await this.ownCrd(name);
    if (live && !canReplace(live, crd)) await this.#uninstall(name);
    // Noted before the write, whose reply may get lost.
    this.#installed.set(name, undefined);
    const marker = `crdbox-${++this.#revision}`;
    await pollUntil(`a write of the CRD ${name} without a conflict`, () => this.#write(crd, marker));
    await pollUntil(`the server to serve the CRD ${name}`, () => this.#isServed(crd, marker));
    this.#installed.set(name, crd);
  }

  /** Removes every CRD that it can, and with them their objects. */
  async uninstallAll(): Promise<void> {
    const problems: string[] = [];
    for (const name of [...this.#installed.keys()]) {
      await this.#uninstall(name).catch((error: unknown) => problems.push(`${name}: ${messageOf(error)}`));
    }
    if (problems.length > 0) throw new InputError(`these CRDs may be left on the cluster:\n${problems.join("\n")}`);
  }

  async #read(name: string): Promise<LiveCrd | undefined> {
    const reply = await this.connection.request("GET", crdPath(name));
    if (reply.code === 404) return undefined;
    if (!reply.ok || !reply.body.metadata) throw new InputError(`cannot read the CRD ${name}: ${reply.message}`);
    return reply.body as unknown as LiveCrd;
  }

  /** False on a conflict, which the server's own updates of the CRD's status cause. */
  async #write(crd: CrdManifest, marker: string): Promise<boolean> {
    const { name, labels, annotations } = crd.metadata;
    const live = await this.ownCrd(name);
    const metadata = { ...live?.metadata, name, annotations, labels: { ...labels, [OWNER_LABEL]: this.#owner } };
    const body = { apiVersion: crd.apiVersion, kind: crd.kind, metadata, spec: markedSpec(crd, marker) };
    const reply = await this.connection.request(live ? "PUT" : "POST", live ? crdPath(name) : CRDS, { body });
    if (reply.ok || reply.code === 409) return reply.ok;
    if (reply.code === 400 || reply.code === 422) throw unusable(name, reply.message);
    throw new InputError(`cannot install the CRD ${name}: ${reply.message}`);
  }

  async #isServed({ metadata, spec }: CrdManifest, marker: string): Promise<boolean> {
    const version = spec.versions.find(({ served }) => served);
    if (!version) throw unusable(metadata.name, "it serves no version");
    const path = `/apis/${spec.group}/${version.name}/${spec.names.plural}?limit=1`;
    const reply = await this.connection.request("GET", path, { headers: AS_TABLE });
    if (reply.ok) return hasColumn(reply, marker);
    if (reply.code === 403) throw new InputError(reply.message);
    const conditions = (await this.#read(metadata.name))?.status?.conditions ?? [];
    const clash = conditions.find(({ type, status }) => type === "NamesAccepted" && status === "False");
    if (clash) throw unusable(metadata.name, clash.message ?? "its names are taken");
    return false;
  }

  async #uninstall(name: string): Promise<void> {
    const live = await this.#read(name);
    if (live?.metadata.labels?.[OWNER_LABEL] === this.#owner) {
      const { uid } = live.metadata;
      const reply = await this.connection.request("DELETE", crdPath(name), { body: { preconditions: { uid } } });
      if (!reply.ok && reply.code !== 404) throw new InputError(`cannot remove the CRD ${name}: ${reply.message}`);
      await pollUntil(`the removal of the CRD ${name}`, async () => (await this.#read(name))?.metadata.uid !== uid);
    }
    this.#installed.delete(name);
  }
}

function unusable(name: string, reason: string): UnusableCrdError {
  return new UnusableCrdError(`cannot use the CRD ${name}: ${reason}`);
}

function crdPath(name: string): string {
  return `${CRDS}/${encodeURIComponent(name)}`;
}

/** The server lets neither the scope nor the kind change, nor a version go that was once stored. */
function canReplace(live: CrdManifest, crd: CrdManifest): boolean {
  const fixedPart = ({ spec }: CrdManifest) =>
    stringifyJson([spec.scope, spec.names.kind, spec.versions.map(({ name }) => name)]);
  return fixedPart(live) === fixedPart(crd);
}

/**
 * The server takes a moment to serve a changed CRD. A printer column shows when it does, and leaves the schema alone.
 * Conversion is dropped, since its webhook is not there to call.
 */
function markedSpec({ spec }: CrdManifest, marker: string): CrdManifest["spec"] {
  const column = { name: marker, type: "string", jsonPath: ".metadata.name" };
  const versions = spec.versions.map((version) => ({
    ...version,
    additionalPrinterColumns: [...(version.additionalPrinterColumns ?? []), column],
  }));
  return { ...spec, versions, conversion: undefined };
}

function hasColumn({ body }: Reply, name: string): boolean {
  const columns = (body.columnDefinitions ?? []) as { name: string }[];
  return columns.some((column) => column.name === name);
}
