import {
  type Converter,
  type CrdManifest,
  type CrdVersion,
  dottedPath,
  type JsonObject,
  memoize,
  valueAt,
  withDefaultNames,
} from "../../core/index.js";
import type { ApiResource } from "../../kubernetes/index.js";
import { type ServerVersion, serveKind } from "../../validation/index.js";
import type { ServedResource, Traits } from "../resource.js";
import type { Collection } from "../store.js";
import { customColumns } from "../tables/columns.js";

const VERBS = ["delete", "deletecollection", "get", "list", "patch", "create", "update", "watch"];
const SUBRESOURCE_VERBS = ["get", "patch", "update"];

/** A resource for each version of a CRD that the server has accepted, in their order. */
export function customResources(
  crd: CrdManifest,
  collection: Collection,
  server: ServerVersion,
  convert?: Converter,
): ServedResource[] {
  const { group, scope, versions } = crd.spec;
  const { plural, singular, kind, listKind, shortNames, categories } = withDefaultNames(crd.spec.names);
  const namespaced = scope === "Namespaced";
  const served = memoize(() => serveKind(crd, { kubeVersion: server.name, convert, lazy: true, trusted: true }));
  const subresource = (name: string, type: Partial<ApiResource>): ApiResource => {
    return { name: `${plural}/${name}`, singularName: "", namespaced, kind, ...type, verbs: SUBRESOURCE_VERBS };
  };
  return versions.map((version) => ({
    name: plural,
    singularName: singular,
    kind,
    listKind,
    shortNames,
    categories,
    namespaced,
    verbs: VERBS,
    group,
    version: version.name,
    apiVersion: `${group}/${version.name}`,
    subresources: [
      ...(version.subresources?.status ? [subresource("status", {})] : []),
      ...(version.subresources?.scale
        ? [subresource("scale", { group: "autoscaling", version: "v1", kind: "Scale" })]
        : []),
    ],
    crdName: crd.metadata.name,
    collection,
    traits: traitsOf(version),
    servedKind: () => served(undefined),
  }));
}

function traitsOf({ additionalPrinterColumns, selectableFields = [] }: CrdVersion): Traits {
  const fields = selectableFields.map(({ jsonPath }) => {
    const path = dottedPath(jsonPath);
    return [path.join("."), (object: JsonObject) => String(valueAt(object, path) ?? "")];
  });
  return { columns: customColumns(additionalPrinterColumns), fields: Object.fromEntries(fields) };
}
