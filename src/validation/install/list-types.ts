import { getOwn } from "../../core/index.js";
import { SCHEMA_OR_LIST } from "../go/crd-types.js";
import { STRINGS } from "../go/go-types.js";
import { itemsOf, type Schema } from "./decoded.js";
import type { CrdSite } from "./site.js";

const LIST_TYPE = "x-kubernetes-list-type";
const MAP_TYPE = "x-kubernetes-map-type";
const MAP_KEYS = "x-kubernetes-list-map-keys";

const LIST_TYPES = ["atomic", "set", "map"];
const MAP_TYPES = ["atomic", "granular"];

/** `x-kubernetes-map-type`, `x-kubernetes-list-type` and the keys of a keyed list. */
export function checkListAndMapTypes(schema: Schema, site: CrdSite): void {
  const { [MAP_TYPE]: mapType, [LIST_TYPE]: listType } = schema;
  const items = itemsOf(schema);
  if (mapType !== undefined) {
    site.child("type").mustBe("object", schema.type, `if ${MAP_TYPE} is specified`);
    if (!MAP_TYPES.includes(mapType)) site.child(MAP_TYPE).notSupported(mapType, MAP_TYPES);
  }
  if (listType !== undefined) {
    site.child("type").mustBe("array", schema.type, `if ${LIST_TYPE} is specified`);
    if (listType === "set" && schema.type === "array" && items)
      site.unlessInherited("setItems", () => checkSetItems(items, site.child("items")));
    if (!LIST_TYPES.includes(listType)) site.child(LIST_TYPE).notSupported(listType, LIST_TYPES);
  }
  if (schema[MAP_KEYS]?.length) site.child(LIST_TYPE).mustBe("map", listType, `if ${MAP_KEYS} is non-empty`);
  if (listType === "map") checkKeyedList(schema, site);
  if (!items || (listType !== "set" && listType !== "map")) return;
  site.unlessInherited("listKeys", () => {
    if (items.nullable)
      site.child("items").child("nullable").forbidden(`cannot be nullable when ${LIST_TYPE} is ${listType}`);
    if (listType === "map") checkKeysAlwaysPresent(schema[MAP_KEYS] ?? [], items, site.child("items"));
  });
}

function checkSetItems(items: Schema, site: CrdSite): void {
  const detail = `must be atomic as item of a list with ${LIST_TYPE}=set`;
  const listType = items[LIST_TYPE];
  if (items.type === "array" && (listType ?? "atomic") !== "atomic")
    site.child(LIST_TYPE).invalid(listType ?? null, detail);
  // The server quotes the list type here too.
  if (items.type === "object" && items[MAP_TYPE] !== "atomic") site.child(MAP_TYPE).invalid(listType ?? null, detail);
}

function checkKeyedList(schema: Schema, site: CrdSite): void {
  const { items, [MAP_KEYS]: keys = [] } = schema;
  const itemsSite = site.child("items");
  if (keys.length === 0) site.child(MAP_KEYS).required(`must not be empty if ${LIST_TYPE} is map`);
  if (!items) itemsSite.required(`must have a schema if ${LIST_TYPE} is map`);
  else if (Array.isArray(items)) {
    itemsSite.invalidAs(SCHEMA_OR_LIST, items, `must only have a single schema if ${LIST_TYPE} is map`);
  } else if (items.type !== "object") {
    itemsSite.child("type").invalid(items.type ?? "", `must be object if parent array's ${LIST_TYPE} is map`);
  } else checkKeys(keys, items, site);
}

function checkKeys(keys: string[], items: Schema, list: CrdSite): void {
  const refuse = (detail: string) => list.child(MAP_KEYS).invalidAs(STRINGS, keys, detail);
  for (const [index, key] of keys.entries()) {
    const property = getOwn(items.properties ?? {}, key);
    if (!property) refuse("entries must all be names of item properties");
    else if (property.type === "array" || property.type === "object") {
      const type = list.child("items").property(key).child("type");
      type.invalid("object", `must be a scalar type if parent array's ${LIST_TYPE} is map`);
    }
    if (keys.indexOf(key) < index) refuse("must not contain duplicate entries");
  }
}

function checkKeysAlwaysPresent(keys: string[], items: Schema, site: CrdSite): void {
  const because = `this property is in ${MAP_KEYS}, so it`;
  for (const key of keys) {
    const property = getOwn(items.properties ?? {}, key);
    if (!property) continue;
    if (property.default === undefined && !items.required?.includes(key)) {
      site.property(key).child("default").required(`${because} must have a default or be a required property`);
    }
    if (property.nullable) site.property(key).child("nullable").forbidden(`${because} cannot be nullable`);
  }
}
