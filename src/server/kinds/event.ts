// The core group and events.k8s.io show the same events, under different field names.
import type { JsonObject } from "../../core/index.js";
import type { Write } from "../../validation/index.js";
import { ageOf } from "../tables/age.js";
import { type Column, NAME } from "../tables/columns.js";
import { at, type Behaviour, fieldsAt, nullTimes, recordAt, textAt } from "./behaviour.js";

const NEW_NAMES = new Map([
  ["involvedObject", "regarding"],
  ["message", "note"],
  ["reportingComponent", "reportingController"],
  ["source", "deprecatedSource"],
  ["firstTimestamp", "deprecatedFirstTimestamp"],
  ["lastTimestamp", "deprecatedLastTimestamp"],
  ["count", "deprecatedCount"],
]);
const CORE_NAMES = new Map([...NEW_NAMES].map(([core, renamed]) => [renamed, core]));
const REFERENCE_FIELDS = ["kind", "namespace", "name", "uid", "apiVersion", "resourceVersion", "fieldPath"];

function renamed(event: JsonObject, names: Map<string, string>, apiVersion: string): JsonObject {
  const fields = Object.entries(event).filter(([, value]) => value !== "");
  return { ...Object.fromEntries(fields.map(([name, value]) => [names.get(name) ?? name, value])), apiVersion };
}

const toCore = (event: JsonObject) => renamed(event, CORE_NAMES, "v1");
const firstOf = (event: JsonObject, ...paths: string[]) => paths.map((path) => textAt(event, path)).find(Boolean) ?? "";
const componentOf = (event: JsonObject) => firstOf(event, "source.component", "reportingComponent");

const COLUMNS: Column[] = [
  {
    name: "Last Seen",
    cell: (event) => ageOf(firstOf(event, "series.lastObservedTime", "lastTimestamp", "firstTimestamp", "eventTime")),
  },
  { name: "Type", cell: (event) => textAt(event, "type") },
  { name: "Reason", cell: (event) => textAt(event, "reason") },
  {
    name: "Object",
    cell: (event) =>
      [textAt(event, "involvedObject.kind").toLowerCase(), textAt(event, "involvedObject.name")]
        .filter(Boolean)
        .join("/"),
  },
  { name: "Subobject", priority: 1, cell: (event) => textAt(event, "involvedObject.fieldPath") },
  {
    name: "Source",
    priority: 1,
    cell: (event) =>
      [componentOf(event), firstOf(event, "source.host", "reportingInstance")].filter(Boolean).join(", "),
  },
  { name: "Message", cell: (event) => textAt(event, "message").trim() },
  { name: "First Seen", priority: 1, cell: (event) => ageOf(firstOf(event, "firstTimestamp", "eventTime")) },
  { name: "Count", priority: 1, cell: (event) => recordAt(event, "series").count || event.count || 1 },
  { ...NAME, priority: 1 },
];

/** An event about a cluster-scoped object lives in `default`. One with an `eventTime` is of the newer, stricter style. */
function checkEvent({ review }: Write, event: JsonObject): void {
  const [home, about] = [textAt(event, "metadata.namespace"), textAt(event, "involvedObject.namespace")];
  const isAtHome = event.eventTime
    ? about || home === "default" || home === "kube-system"
    : home === (about || "default");
  if (!isAtHome)
    review.add(review.make.invalid(at("involvedObject.namespace"), about, "does not match event.namespace"));
  if (!event.eventTime) return;
  for (const field of ["reportingComponent", "reportingInstance", "action", "reason"]) {
    if (!event[field]) review.add(review.make.required(at(field)));
  }
}

function withTimes(...fields: string[]): Behaviour {
  return {
    zero: Object.fromEntries(fields.map((field) => [field, null])),
    normalize: (event) => nullTimes(event, ...fields),
  };
}

export const coreEvent: Behaviour = {
  columns: COLUMNS,
  fields: {
    ...fieldsAt(...REFERENCE_FIELDS.map((field) => `involvedObject.${field}`), "reason", "reportingComponent", "type"),
    source: componentOf,
  },
  ...withTimes("eventTime", "firstTimestamp", "lastTimestamp"),
  check: (write) => checkEvent(write, write.object),
};

export const newEvent: Behaviour = {
  columns: COLUMNS.map((column) => ({ ...column, cell: (event) => column.cell(toCore(event)) })),
  fields: fieldsAt(...REFERENCE_FIELDS.map((field) => `regarding.${field}`), "reason", "reportingController", "type"),
  alias: { toStored: toCore, fromStored: (event) => renamed(event, NEW_NAMES, "events.k8s.io/v1") },
  ...withTimes("eventTime", "deprecatedFirstTimestamp", "deprecatedLastTimestamp"),
  check(write) {
    const { review, object, old } = write;
    checkEvent(write, toCore(object));
    if (old) return;
    if (!object.eventTime) review.add(review.make.required(at("eventTime")));
    if (object.type !== "Normal" && object.type !== "Warning") {
      review.add(review.make.invalid(at("type"), "", `has invalid value: ${textAt(object, "type")}`));
    }
  },
};
