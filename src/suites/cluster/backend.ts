import { ApiError, type Call, type ClusterAccess, ignoring, withConnection } from "../../client/index.js";
import { type CrdManifest, isObject, type JsonObject } from "../../core/index.js";
import type { Answer, Backend, Endpoint } from "../backend.js";
import { Installer, type Send } from "./installer.js";

export type { ClusterAccess };

/** Lends `use` a real server that has none of the named CRDs, and then removes what was installed. */
export function withCluster<T>(
  access: ClusterAccess,
  crdNames: Iterable<string>,
  use: (backend: Backend) => Promise<T>,
): Promise<T> {
  return withConnection(access, async (connection) => {
    const send: Send = (call) => connection.send(call);
    const installer = new Installer(send);
    try {
      for (const name of crdNames) await installer.ownCrd(name);
      return await use({
        async install(crd) {
          await installer.install(crd);
          return clusterEndpoint(crd, send);
        },
      });
    } finally {
      await installer.uninstallAll();
    }
  });
}

function clusterEndpoint({ spec }: CrdManifest, send: Send): Endpoint {
  /** Whatever an object says it is, it goes to this CRD's resource and no other. */
  const collection = ({ apiVersion }: JsonObject) => {
    const version = spec.versions.find(({ name }) => apiVersion === `${spec.group}/${name}`) ?? spec.versions[0];
    const namespace = spec.scope === "Namespaced" ? "/namespaces/default" : "";
    return `/apis/${spec.group}/${version?.name}${namespace}/${spec.names.plural}`;
  };
  const location = (stored: JsonObject, object = stored) =>
    `${collection(object)}/${encodeURIComponent(String(metadataOf(stored).name))}`;

  const write = async (method: Call["method"], path: string, body: JsonObject): Promise<Answer> => {
    try {
      return { ok: true, object: await send({ method, path, body }) };
    } catch (error) {
      if (error instanceof ApiError && ![401, 429, 503].includes(error.code))
        return { ok: false, message: error.message };
      throw error;
    }
  };
  const replace = (stored: JsonObject, object: JsonObject, subresource = "") => {
    const { resourceVersion = null } = metadataOf(stored);
    const body = isObject(object.metadata) ? { ...object, metadata: { ...object.metadata, resourceVersion } } : object;
    return write("PUT", location(stored, object) + subresource, body);
  };

  return {
    create: (object) => write("POST", collection(object), object),
    update: (stored, object) => replace(stored, object),
    updateStatus: (stored, object) => replace(stored, object, "/status"),
    remove: (stored) => removeObject(location(stored), send).catch(ignoring(404)),
  };
}

async function removeObject(path: string, send: Send): Promise<void> {
  if (!metadataOf(await send({ method: "DELETE", path })).finalizers) return;
  // No controller is there to lift a test object's finalizers.
  const headers = { "content-type": "application/merge-patch+json" };
  await send({ method: "PATCH", path, headers, body: { metadata: { finalizers: null } } });
}

function metadataOf(object: JsonObject): JsonObject {
  return isObject(object.metadata) ? object.metadata : {};
}
