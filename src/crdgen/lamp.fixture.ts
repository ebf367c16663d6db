import { defineCrd, int64, Type } from "../schema/index.js";

const withSpec = (fields) => ({ schema: Type.Object({ spec: Type.Object(fields) }) });
const renamed = (from, to) => (lamp) => ({ spec: { [to]: lamp.spec[from] } });

export const converters = {
  v1: { v2: renamed("watts", "power") },
  v2: { v1: renamed("power", "watts"), v3: renamed("power", "load") },
  v3: { v2: renamed("load", "power") },
};

/** One optional field, with another name in each version. */
export function lampWith(options = {}) {
  const [watts, power, load] = Array(3).fill(Type.Optional(int64()));
  return defineCrd({
    group: "example.com",
    kind: "Lamp",
    plural: "lamps",
    scope: "Cluster",
    versions: { v1: withSpec({ watts }), v2: { ...withSpec({ power }), storage: true }, v3: withSpec({ load }) },
    conversion: {
      strategy: "Webhook",
      webhook: { conversionReviewVersions: ["v1"], clientConfig: { service: { namespace: "a", name: "b" } } },
    },
    converters,
    ...options,
  });
}

export const lamp = (version, spec, metadata = {}) => ({
  apiVersion: `example.com/${version}`,
  kind: "Lamp",
  metadata: { name: "desk", ...metadata },
  spec,
});
