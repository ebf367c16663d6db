import type { CrdManifest } from "../../core/index.js";
import { InputError, isObject, type JsonObject } from "../../core/index.js";
import type { Answer, Backend, Endpoint } from "../backend.js";
import { type Connection, connect } from "./connection.js";
import { Installer } from "./installer.js";

export interface ClusterAccess {
  kubeconfig: string;
  context?: string;
}

/** Lends `use` a real server that has none of the named CRDs, and then removes what was installed. */
export async function withCluster<T>(
  { kubeconfig, context }: ClusterAccess,
  crdNames: Iterable<string>,
  use: (backend: Backend) => Promise<T>,
): Promise<T> {
  const connection = await connect(kubeconfig, context);
  const installer = new Installer(connection);
  try {
    for (const name of crdNames) await installer.ownCrd(name);
    return await use({
      async install(crd) {
        await installer.install(crd);
        return clusterEndpoint(crd, connection);
      },
    });
  } finally {
    await installer.uninstallAll().finally(connection.close);
  }
}

function clusterEndpoint({ spec }: CrdManifest, connection: Connection): Endpoint {
  /** Whatever an object says it is, it goes to this CRD's resource and no other. */
  const collection = ({ apiVersion }: JsonObject) => {
    const version = spec.versions.find(({ name }) => apiVersion === `${spec.group}/${name}`) ?? spec.versions[0];
    const namespace = spec.scope === "Namespaced" ? "/namespaces/default" : "";
    return `/apis/${spec.group}/${version?.name}${namespace}/${spec.names.plural}`;
  };
  const location = (stored: JsonObject, object = stored) =>
    `${collection(object)}/${encodeURIComponent(String(metadataOf(stored).name))}`;

  const write = async (method: string, path: string, body: JsonObject): Promise<Answer> => {
    const reply = await connection.request(method, path, { body });
    return reply.ok ? { ok: true, object: reply.body } : { ok: false, message: reply.message };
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
    remove: (stored) => removeObject(location(stored), connection),
  };
}

async function removeObject(path: string, connection: Connection): Promise<void> {
  let reply = await connection.request("DELETE", path);
  // No controller is there to lift a test object's finalizers.
  if (reply.ok && metadataOf(reply.body).finalizers) {
    const headers = { "content-type": "application/merge-patch+json" };
    reply = await connection.request("PATCH", path, { headers, body: { metadata: { finalizers: null } } });
  }
  if (!reply.ok && reply.code !== 404) throw new InputError(`cannot remove ${path}: ${reply.message}`);
}

function metadataOf(object: JsonObject): JsonObject {
  return isObject(object.metadata) ? object.metadata : {};
}
