import { defineCrd, int32, Type, type VersionConverter } from "./index.js";

const Old = Type.Object({ spec: Type.Object({ size: int32({ default: 1 }) }) });
const New = Type.Object({ spec: Type.Object({ replicas: int32({ default: 1 }) }) });
const names = { group: "example.com", kind: "Pool", plural: "pools", scope: "Cluster" } as const;
const down: VersionConverter<typeof New, typeof Old> = ({ spec }) => ({ spec: { size: spec.replicas } });

defineCrd({
  ...names,
  versions: { v1: { schema: Old }, v2: { schema: New, storage: true } },
  converters: { v1: { v2: (pool) => ({ ...pool, spec: { replicas: pool.spec.size } }) }, v2: { v1: down } },
}).apiVersion satisfies "example.com/v2";

const versions = { v1: { schema: Old }, v2: { schema: New } };
// @ts-expect-error: the wrong direction
defineCrd({ ...names, versions, converters: { v1: { v2: down } } });
// @ts-expect-error: the field is not renamed
defineCrd({ ...names, versions, converters: { v1: { v2: (pool) => pool } } });
// @ts-expect-error: no such version
defineCrd({ ...names, versions, converters: { v3: { v1: down } } });
