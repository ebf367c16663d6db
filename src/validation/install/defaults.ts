import { type CrdSchema, isObject, type Json, type JsonObject, setOwn } from "../../core/index.js";
import { aggregateMessage, Place } from "../go/field-error.js";
import { decodeMetadata } from "../go/metadata-decode.js";
import { toWireValue } from "../go/wire-value.js";
import { decodeValue } from "../passes/decode.js";
import { checkEmbeddedResources } from "../passes/embedded.js";
import { checkOpenApi } from "../passes/openapi.js";
import { Review } from "../passes/review.js";
import { checkRules } from "../passes/rules.js";
import { SchemaNode } from "../schema/schema-node.js";
import { walk } from "../schema/walk.js";
import type { ServerVersion } from "../versions.js";
import { childrenIn, isOwnedByServer, isResource, lineageOf, type Subschema } from "./subschemas.js";

/** Each default must be a value that its own schema accepts. The server does not look into a map's values. */
export function checkDefaults(root: Subschema, version: ServerVersion): void {
  // All the defaults of a schema share one budget for their rules, and the server stops when it is spent.
  let budget: number | undefined;
  const visit = (node: Subschema): void => {
    if (budget !== undefined && budget < 0) return;
    if (node.schema.default !== undefined) budget = checkDefault(node, version, budget);
    for (const child of childrenIn(node, "items", "property")) visit(child);
  };
  visit(root);
}

/** The server runs rules on defaults before it has checked them, and with the libraries of a stored CRD. */
function prepare(node: Subschema, version: ServerVersion): SchemaNode {
  const schema = { ...node.schema, "x-kubernetes-embedded-resource": isResource(node) };
  return new SchemaNode(schema as CrdSchema, version, { forDefaults: true });
}

/** Gives the budget that is left. */
function checkDefault(node: Subschema, version: ServerVersion, budget: number | undefined): number | undefined {
  const written = node.schema.default ?? null;
  const site = node.site.child("default");
  const { place } = site;
  const prepared = prepare(node, version);
  const value = toWireValue(written);
  const review = new Review(version.has);
  const lineage = lineageOf(node);
  const withinResource = lineage.slice(lineage.findLastIndex(isResource));

  if (withinResource.some((step, depth) => depth === 1 && isOwnedByServer(step))) {
    const fault = metadataFault(withinResource, toWireValue(value), version);
    if (fault) review.add(review.make.invalid(place, written, `must result in valid metadata: ${fault}`));
  } else {
    checkResources(review, value, prepared, place);
    const [unknown] = decodeValue(value, prepared, { withoutDefaults: true }).unknownFields;
    site.unlessInherited(
      "unprunedDefault",
      () => unknown && site.writtenAt(...unknown.path).invalid(value, "must not have unknown fields"),
    );
  }
  if (review.errors.length === 0) checkOpenApi(review, value, prepared, undefined, place);
  // A default must pass both when it stays as it is and when it first appears. The costlier run counts.
  const left = [value, undefined].flatMap((old) =>
    review.errors.length === 0
      ? checkRules(review, value, prepared, { old, start: place, budget, reportsFaultyRules: true })
      : [],
  );
  for (const error of review.errors) site.review.add(error);
  return left.length > 0 ? Math.min(...left) : budget;
}

/** Judges a default inside `apiVersion`, `kind` or `metadata` by the smallest resource that holds it. */
function metadataFault([resource, ...way]: Subschema[], value: Json, version: ServerVersion): string | undefined {
  const wrapped = way.reduceRight<Json>((inner, { name }) => (name === undefined ? [inner] : { [name]: inner }), value);
  const object = { apiVersion: "validation/v1", kind: "Validation", ...(wrapped as JsonObject) };
  const review = new Review(version.has);
  checkResources(review, object, prepare(resource as Subschema, version), new Place("", []));
  return review.errors.length > 0 ? aggregateMessage(review.errors) : undefined;
}

/** Checks the resources within a value, and replaces their metadata by what the server reads of it. */
function checkResources(review: Review, value: Json, root: SchemaNode, start: Place): void {
  const refuse = (place: Place, member: Json, detail: string) => {
    if (review.errors.length === 0) review.add(review.make.invalid(place, member, detail));
  };
  walk(
    value,
    root,
    (node) => node.holdsEmbeddedResources,
    (resource, node, path) => {
      if (!node.isEmbeddedResource || !isObject(resource)) return;
      const place = root.placeOf(path, start);
      for (const key of ["apiVersion", "kind"]) {
        const member = resource[key];
        if (member !== undefined && typeof member !== "string") refuse(place.child(key), member, "must be a string");
      }
      if (resource.metadata === undefined) return;
      const { metadata, failure } = decodeMetadata(resource.metadata);
      if (failure) refuse(place.child("metadata"), resource.metadata, failure.message);
      setOwn<Json>(resource, "metadata", metadata);
    },
  );
  if (review.errors.length === 0) checkEmbeddedResources(review, value, root, start);
}
