import { type ApiServerOptions, startApiServer } from "../server.js";

export const CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
export const POTS = "/apis/example.com/v1/namespaces/default/pots";
export const MAPS = "/api/v1/namespaces/default/configmaps";
export const HELD = { finalizers: ["example.com/hold"] };
export const RELEASE = { metadata: { finalizers: null } };

const spec = { type: "object", properties: { size: { type: "integer", maximum: 9 }, note: { type: "string" } } };
export const potVersion = {
  name: "v1",
  served: true,
  storage: true,
  schema: { openAPIV3Schema: { type: "object", properties: { spec } } },
  selectableFields: [{ jsonPath: ".spec.size" }],
  additionalPrinterColumns: [{ name: "Size", type: "integer", jsonPath: ".spec.size" }],
};
export const potCrd = {
  apiVersion: "apiextensions.k8s.io/v1",
  kind: "CustomResourceDefinition",
  metadata: { name: "pots.example.com" },
  spec: { group: "example.com", scope: "Namespaced", names: { kind: "Pot", plural: "pots" }, versions: [potVersion] },
};

export const pot = (name, spec = {}, metadata = {}) => ({
  apiVersion: "example.com/v1",
  kind: "Pot",
  metadata: { name, ...metadata },
  spec,
});

const running = [];
afterEach(() => Promise.all(running.splice(0).map((server) => server.stop())));

/** A server with the Pot CRD, which stops when the test ends. */
export async function start(options: ApiServerOptions = {}) {
  const server = await startApiServer({ crds: [potCrd], ...options });
  running.push(server);
  const send = async (method, path, body?, headers = {}) => {
    const response = await fetch(server.url + path, {
      method,
      headers: { "content-type": method === "PATCH" ? "application/merge-patch+json" : "application/json", ...headers },
      body: typeof body === "string" || Buffer.isBuffer(body) ? body : JSON.stringify(body),
    });
    const text = await response.text();
    return {
      code: response.status,
      headers: response.headers,
      text,
      body: text.startsWith("{") ? JSON.parse(text) : text,
    };
  };
  return {
    ...server,
    send,
    get: (path, accept = "*/*") => send("GET", path, undefined, { accept }),
    post: (path, body) => send("POST", path, body),
    patch: (path, body) => send("PATCH", path, body),
    remove: (path, body?) => send("DELETE", path, body),
    names: async (path) => (await send("GET", path)).body.items.map(({ metadata }) => metadata.name),
    /** Opens a watch. Calling the result waits for its end, and gives its events. */
    async watch(path, query = "") {
      const text = (await fetch(`${server.url}${path}?watch=true&${query}`)).text();
      return async () =>
        (await text)
          .split("\n")
          .filter(Boolean)
          .map((line) => JSON.parse(line));
    },
  };
}
