import { getOwn, type Path } from "../../core/index.js";

/** A Go type, described far enough to decode JSON into it, compare two values and print one as the server does. */
export type GoType =
  | { kind: "string" | "bool" | "float"; name: string }
  | { kind: "int"; name: string; min: bigint; max: bigint }
  | { kind: "json" | "time" | "bytes"; name: string }
  | { kind: "pointer" | "slice" | "map"; name: string; element: GoType }
  | { kind: "schemaOrList" | "schemaOrBool" | "schemaOrNames"; name: string }
  | GoStruct;

export interface GoStruct {
  kind: "struct";
  name: string;
  /** By JSON name, in the order of the server's internal type. */
  fields: Record<string, GoType>;
}

const struct = (name: string, fields: GoStruct["fields"]): GoStruct => ({ kind: "struct", name: `v1.${name}`, fields });
const pointer = (element: GoType): GoType => ({ kind: "pointer", name: `*${element.name}`, element });
const slice = (element: GoType, name = `[]${element.name}`): GoType => ({ kind: "slice", name, element });
const map = (element: GoType, name = `map[string]${element.name}`): GoType => ({ kind: "map", name, element });
const namedString = (name: string): GoType => ({ kind: "string", name });

const STRING = namedString("string");
const BOOL: GoType = { kind: "bool", name: "bool" };
const FLOAT: GoType = { kind: "float", name: "float64" };
const INT32: GoType = { kind: "int", name: "int32", min: -(2n ** 31n), max: 2n ** 31n - 1n };
const INT64: GoType = { kind: "int", name: "int64", min: -(2n ** 63n), max: 2n ** 63n - 1n };
const ANY: GoType = { kind: "json", name: "v1.JSON" };
const TIME: GoType = { kind: "time", name: "string" };
const SCHEMA_OR_BOOL: GoType = { kind: "schemaOrBool", name: "v1.JSONSchemaPropsOrBool" };

export const BYTE_LIST = slice({ kind: "int", name: "uint8", min: 0n, max: 255n });
export const STRINGS = slice(STRING);
export const SCHEMA_OR_LIST: GoType = { kind: "schemaOrList", name: "v1.JSONSchemaPropsOrArray" };

export const RULE = struct("ValidationRule", {
  rule: STRING,
  message: STRING,
  messageExpression: STRING,
  reason: pointer(namedString("v1.FieldValueErrorReason")),
  fieldPath: STRING,
  optionalOldSelf: pointer(BOOL),
});

export const SCHEMA = struct("JSONSchemaProps", {});
export const SCHEMAS = slice(SCHEMA);
Object.assign(SCHEMA.fields, {
  id: STRING,
  $schema: namedString("v1.JSONSchemaURL"),
  $ref: pointer(STRING),
  description: STRING,
  type: STRING,
  nullable: BOOL,
  format: STRING,
  title: STRING,
  default: pointer(ANY),
  maximum: pointer(FLOAT),
  exclusiveMaximum: BOOL,
  minimum: pointer(FLOAT),
  exclusiveMinimum: BOOL,
  maxLength: pointer(INT64),
  minLength: pointer(INT64),
  pattern: STRING,
  maxItems: pointer(INT64),
  minItems: pointer(INT64),
  uniqueItems: BOOL,
  multipleOf: pointer(FLOAT),
  enum: slice(ANY),
  maxProperties: pointer(INT64),
  minProperties: pointer(INT64),
  required: STRINGS,
  items: pointer(SCHEMA_OR_LIST),
  allOf: SCHEMAS,
  oneOf: SCHEMAS,
  anyOf: SCHEMAS,
  not: pointer(SCHEMA),
  properties: map(SCHEMA),
  additionalProperties: pointer(SCHEMA_OR_BOOL),
  patternProperties: map(SCHEMA),
  dependencies: map({ kind: "schemaOrNames", name: "v1.JSONSchemaPropsOrStringArray" }, "v1.JSONSchemaDependencies"),
  additionalItems: pointer(SCHEMA_OR_BOOL),
  definitions: map(SCHEMA, "v1.JSONSchemaDefinitions"),
  externalDocs: pointer(struct("ExternalDocumentation", { description: STRING, url: STRING })),
  example: pointer(ANY),
  "x-kubernetes-preserve-unknown-fields": pointer(BOOL),
  "x-kubernetes-embedded-resource": BOOL,
  "x-kubernetes-int-or-string": BOOL,
  "x-kubernetes-list-map-keys": STRINGS,
  "x-kubernetes-list-type": pointer(STRING),
  "x-kubernetes-map-type": pointer(STRING),
  "x-kubernetes-validations": slice(RULE, "v1.ValidationRules"),
});

export const VERSION = struct("CustomResourceDefinitionVersion", {
  name: STRING,
  served: BOOL,
  storage: BOOL,
  deprecated: BOOL,
  deprecationWarning: pointer(STRING),
  schema: pointer(struct("CustomResourceValidation", { openAPIV3Schema: pointer(SCHEMA) })),
  subresources: pointer(
    struct("CustomResourceSubresources", {
      status: pointer(struct("CustomResourceSubresourceStatus", {})),
      scale: pointer(
        struct("CustomResourceSubresourceScale", {
          specReplicasPath: STRING,
          statusReplicasPath: STRING,
          labelSelectorPath: pointer(STRING),
        }),
      ),
    }),
  ),
  additionalPrinterColumns: slice(
    struct("CustomResourceColumnDefinition", {
      name: STRING,
      type: STRING,
      format: STRING,
      description: STRING,
      priority: INT32,
      jsonPath: STRING,
    }),
  ),
  selectableFields: slice(struct("SelectableField", { jsonPath: STRING })),
});
export const VERSIONS = slice(VERSION);

const NAMES = struct("CustomResourceDefinitionNames", {
  plural: STRING,
  singular: STRING,
  shortNames: STRINGS,
  kind: STRING,
  listKind: STRING,
  categories: STRINGS,
});

const CLIENT_CONFIG = struct("WebhookClientConfig", {
  url: pointer(STRING),
  service: pointer(
    struct("ServiceReference", { namespace: STRING, name: STRING, path: pointer(STRING), port: pointer(INT32) }),
  ),
  caBundle: { kind: "bytes", name: "[]uint8" },
});

const CONVERSION = struct("CustomResourceConversion", {
  strategy: namedString("v1.ConversionStrategyType"),
  webhook: pointer(
    struct("WebhookConversion", { clientConfig: pointer(CLIENT_CONFIG), conversionReviewVersions: STRINGS }),
  ),
});

const METADATA = struct("ObjectMeta", {
  name: STRING,
  generateName: STRING,
  namespace: STRING,
  selfLink: STRING,
  uid: namedString("types.UID"),
  resourceVersion: STRING,
  generation: INT64,
  creationTimestamp: TIME,
  deletionTimestamp: TIME,
  deletionGracePeriodSeconds: pointer(INT64),
  labels: map(STRING),
  annotations: map(STRING),
  ownerReferences: slice(
    struct("OwnerReference", {
      apiVersion: STRING,
      kind: STRING,
      name: STRING,
      uid: namedString("types.UID"),
      controller: pointer(BOOL),
      blockOwnerDeletion: pointer(BOOL),
    }),
  ),
  finalizers: STRINGS,
  managedFields: slice(
    struct("ManagedFieldsEntry", {
      manager: STRING,
      operation: namedString("v1.ManagedFieldsOperationType"),
      apiVersion: STRING,
      time: TIME,
      fieldsType: STRING,
      fieldsV1: pointer(ANY),
      subresource: STRING,
    }),
  ),
});

const CONDITION = struct("CustomResourceDefinitionCondition", {
  type: namedString("v1.CustomResourceDefinitionConditionType"),
  status: namedString("v1.ConditionStatus"),
  lastTransitionTime: TIME,
  reason: STRING,
  message: STRING,
});

export const CRD = struct("CustomResourceDefinition", {
  apiVersion: STRING,
  kind: STRING,
  metadata: METADATA,
  spec: struct("CustomResourceDefinitionSpec", {
    group: STRING,
    names: NAMES,
    scope: namedString("v1.ResourceScope"),
    versions: VERSIONS,
    conversion: pointer(CONVERSION),
    preserveUnknownFields: BOOL,
  }),
  status: struct("CustomResourceDefinitionStatus", {
    conditions: slice(CONDITION),
    acceptedNames: NAMES,
    storedVersions: STRINGS,
  }),
});

const IRREGULAR_NAMES: Record<string, string> = {
  id: "ID",
  url: "URL",
  jsonPath: "JSONPath",
  $schema: "Schema",
  $ref: "Ref",
};

/** The Go name of a struct's field: `x-kubernetes-list-type` is `XListType`. */
export function goFieldName(jsonName: string): string {
  const words = jsonName.replace("x-kubernetes-", "x-");
  return IRREGULAR_NAMES[jsonName] ?? words.replace(/(?:^|-)(.)/g, (_, letter: string) => letter.toUpperCase());
}

/** The fields that the server knows at a place in a CRD, short of the schemas in `items` and the like. */
export function knownFieldsAt(path: Path): string[] {
  const unwrap = (type: GoType | undefined) => (type?.kind === "pointer" ? type.element : type);
  const type = path.reduce<GoType | undefined>((outer, step) => {
    if (outer?.kind === "struct") return unwrap(getOwn(outer.fields, String(step)));
    return outer && "element" in outer ? outer.element : undefined;
  }, CRD);
  return type?.kind === "struct" ? Object.keys(type.fields) : [];
}
