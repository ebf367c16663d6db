import type { CrdManifest, Json, JsonObject } from "../core/index.js";

/** What a write gave: the stored object, or the server's whole message. */
export type Answer = { ok: true; object: JsonObject } | { ok: false; message: string };

/** `create` and `update` send a whole object, `clientSideApply` and `serverSideApply` a manifest. */
export type WriteMethod = "create" | "update" | "mergePatch" | "jsonPatch" | "clientSideApply" | "serverSideApply";

export interface WriteRequest {
  method: WriteMethod;
  /** The version that the request is sent to. */
  apiVersion: string;
  body: Json;
  /** The answer to the last write. A create has none, nor has an apply that creates: its body holds the name. */
  stored?: JsonObject;
  subresource?: "status";
  /** An apply always has one. */
  manager?: string;
  /** Only for `serverSideApply`. */
  force?: boolean;
}

/** The objects of an installed CRD. */
export interface InstalledCrd {
  write(request: WriteRequest): Promise<Answer>;
  remove(stored: JsonObject): Promise<void>;
}

/** An API server, or what stands in for one. */
export interface Backend {
  /** Resolves once the manifest is the one served under its name. Objects stored under an earlier one stay. */
  install(crd: CrdManifest): Promise<InstalledCrd>;
  /** It converts with the converter that a manifest carries. */
  readonly runsConverters?: boolean;
}

/** A CRD that cannot be installed or patched. It fails the runs that need it, and no expected error matches it. */
export class UnusableCrdError extends Error {}
