import { type CrdManifest, type CrdSchema, type CrdVersion, defaultNames, RESOURCE_FIELDS } from "../../core/index.js";
import { call, dataMembers, type Expression, type Member, object } from "./expression.js";
import type { SchemaWriter } from "./schema-writer.js";

/** What kubectl leaves on a CRD in a cluster: a second copy of all of it. */
const LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";

export const rootOf = (version: CrdVersion): CrdSchema => version.schema?.openAPIV3Schema ?? {};

/** The call to `defineCrd` for a manifest. What the kit assumes anyway is left out. */
export function writeDefinition(
  { metadata, spec }: CrdManifest,
  fileName: string | undefined,
  writer: SchemaWriter,
): Expression {
  const { kind, plural, singular = null, listKind = null, shortNames, categories } = spec.names;
  const annotations = Object.entries(metadata.annotations ?? {}).filter(([key]) => key !== LAST_APPLIED);
  const options = {
    group: spec.group,
    kind,
    plural,
    singular: singular === defaultNames(kind).singular ? undefined : singular,
    listKind: listKind === defaultNames(kind).listKind ? undefined : listKind,
    shortNames,
    categories,
    scope: spec.scope,
    labels: metadata.labels,
    annotations: annotations.length > 0 ? Object.fromEntries(annotations) : undefined,
    conversion: spec.conversion,
    preserveUnknownFields: spec.preserveUnknownFields,
    fileName,
  };
  return call("defineCrd", object([...dataMembers(options), ["versions", writeVersions(spec, writer)]]));
}

function writeVersions({ versions, names }: CrdManifest["spec"], writer: SchemaWriter): Expression {
  const isOnly = versions.length === 1;
  // The storage version goes first, so that its constants get the plainest names.
  const byStorage = versions.toSorted((a, b) => Number(b.storage === true) - Number(a.storage === true));
  const schemas = new Map(
    byStorage.map((version) => {
      const owner = isOnly || version.storage ? names.kind : `${names.kind} ${version.name}`;
      return [version, writer.write(rootOf(version), [owner])];
    }),
  );
  return object(
    versions.map((version): Member => {
      const schema = schemas.get(version) as Expression;
      return [version.name, object([["schema", schema], ...dataMembers(versionOptions(version, isOnly))])];
    }),
  );
}

function versionOptions(version: CrdVersion, isOnly: boolean): object {
  const { served = false, storage = false, subresources } = version;
  const { properties = {} } = rootOf(version);
  return {
    standardFields: Object.keys(RESOURCE_FIELDS).every((name) => Object.hasOwn(properties, name)) ? undefined : false,
    served: served ? undefined : false,
    storage: storage === isOnly ? undefined : storage,
    deprecated: version.deprecated,
    deprecationWarning: version.deprecationWarning,
    subresources: subresources && { status: subresources.status && true, scale: subresources.scale },
    printerColumns: version.additionalPrinterColumns?.map(({ name, type, ...rest }) => ({ name, type, ...rest })),
    selectableFields: version.selectableFields?.map(({ jsonPath = "" }) => jsonPath),
  };
}
