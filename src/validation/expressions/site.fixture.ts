import { serverVersion } from "../versions.js";
import { compileExpression } from "./index.js";

const text = (maxLength, more = {}) => ({ type: "string", maxLength, ...more });
const list = (items, more = {}) => ({ type: "array", maxItems: 8, items, ...more });
const object = (properties, more = {}) => ({ type: "object", properties, ...more });
const integer = { type: "integer" };

const port = object({ name: text(15), number: integer, hosts: list(text(60)) }, { required: ["name"] });

export const SCHEMA = object({
  title: text(50),
  empty: text(5),
  absent: text(5),
  namespace: text(10),
  "dash-ed": integer,
  constructor: text(5),
  count: integer,
  ratio: { type: "number" },
  share: { "x-kubernetes-int-or-string": true, maxLength: 10 },
  timeout: text(20, { format: "duration" }),
  created: text(40, { format: "date-time" }),
  blob: text(40, { format: "byte" }),
  numbers: list(integer),
  zones: list(text(20), { "x-kubernetes-list-type": "set" }),
  ports: list(port, { "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["name"] }),
  labels: { type: "object", maxProperties: 4, additionalProperties: text(30) },
  owner: object({ name: text(10, { nullable: true }) }),
});

export const SELF = {
  title: "A title of some length 😀",
  empty: "",
  namespace: "prod",
  "dash-ed": 1,
  count: 7,
  ratio: 2,
  share: 50,
  timeout: "1h30m",
  created: "2024-03-10T01:30:00+05:30",
  blob: "aGk=",
  numbers: [3, 1, 2],
  zones: ["a", "b"],
  ports: [
    { name: "http", number: 80, hosts: ["example.com"] },
    { name: "https", number: 443, hosts: [] },
  ],
  labels: { tier: "web" },
  owner: { name: null },
};

export const OLD_SELF = { ...SELF, count: 6, zones: ["b", "a"], ports: SELF.ports.toReversed() };

export function compileAt(rule: string, site = {}) {
  const defaults = { schema: SCHEMA, isResourceRoot: false, optionalOldSelf: false, isNew: false };
  return compileExpression(rule, { ...defaults, version: serverVersion(), ...site });
}
