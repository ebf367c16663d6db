import { defineCrd, enumOf, int64, setOf, Type } from "../schema/index.js";

const Port = Type.Integer({ maximum: 65535 });

const schema = Type.Object({
  spec: Type.Object({
    size: Type.Integer({ rules: [{ rule: "self % 2 == 0", message: "must be even" }] }),
    color: enumOf(["red", "blue"], { default: "red" }),
    serial: Type.Optional(int64()),
    tags: Type.Optional(setOf(Type.String())),
    hosts: Type.Optional(Type.Record(Type.String(), Type.Array(Port))),
    code: Type.Optional(Type.String({ anyOf: [{ pattern: "^a" }, { pattern: "^b" }] })),
  }),
  status: Type.Optional(Type.Object({ ready: Type.Boolean() })),
});

export const widgetCrd = defineCrd({
  group: "example.com",
  kind: "Widget",
  plural: "widgets",
  scope: "Namespaced",
  versions: {
    v1: { schema, storage: true, subresources: { status: true } },
    v2: { schema },
    v0: { schema, served: false },
  },
});
