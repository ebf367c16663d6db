// The Go types of a CRD. Fields are in the order of the server's internal type, in which errors print them.
import { getOwn, isObject, type Json, type Path } from "../../core/index.js";
import type { Behaviours } from "../versions.js";
import {
  ANY,
  BOOL,
  BYTES,
  FLOAT,
  type GoMember,
  type GoStruct,
  type GoType,
  INT32,
  INT64,
  map,
  namedString,
  pointer,
  STRING,
  STRINGS,
  slice,
  struct,
  TIME,
} from "./go-types.js";
import { OBJECT_META } from "./metadata-decode.js";

export const RULE = struct(
  "ValidationRule",
  {
    rule: STRING,
    message: STRING,
    messageExpression: STRING,
    reason: pointer(namedString("v1.FieldValueErrorReason")),
    fieldPath: STRING,
    optionalOldSelf: pointer(BOOL),
  },
  ["rule"],
);

export const SCHEMA = struct("JSONSchemaProps", {});
const SCHEMAS = slice(SCHEMA);

/** Go holds a choice between a schema and something else as a struct with a field for each. */
const schemaMember = (value: Json | undefined): GoMember => [
  "Schema",
  isObject(value) ? value : undefined,
  pointer(SCHEMA),
];

/** Any other value is read as an empty list. */
function schemaOr(list: GoType, name: string, member: string): GoType {
  return {
    kind: "custom",
    name: `v1.${name}`,
    read: (value, reader) => (isObject(value) ? reader.as(SCHEMA) : Array.isArray(value) ? reader.as(list) : []),
    members: (value) => [schemaMember(value), [member, Array.isArray(value) ? value : undefined, list]],
  };
}

export const SCHEMA_OR_LIST = schemaOr(SCHEMAS, "JSONSchemaPropsOrArray", "JSONSchemas");
const SCHEMA_OR_NAMES = schemaOr(STRINGS, "JSONSchemaPropsOrStringArray", "Property");
const SCHEMA_OR_BOOL: GoType = {
  kind: "custom",
  name: "v1.JSONSchemaPropsOrBool",
  read(value, reader) {
    if (isObject(value)) return reader.as(SCHEMA);
    return typeof value === "boolean" ? value : reader.fail("boolean or JSON schema expected");
  },
  members: (value) => [["Allows", value !== false, BOOL], schemaMember(value)],
};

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
  dependencies: map(SCHEMA_OR_NAMES, "v1.JSONSchemaDependencies"),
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

export const VERSION = struct(
  "CustomResourceDefinitionVersion",
  {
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
          struct(
            "CustomResourceSubresourceScale",
            {
              specReplicasPath: STRING,
              statusReplicasPath: STRING,
              labelSelectorPath: pointer(STRING),
            },
            ["specReplicasPath", "statusReplicasPath"],
          ),
        ),
      }),
    ),
    additionalPrinterColumns: slice(
      struct(
        "CustomResourceColumnDefinition",
        {
          name: STRING,
          type: STRING,
          format: STRING,
          description: STRING,
          priority: INT32,
          jsonPath: STRING,
        },
        ["name", "type", "jsonPath"],
      ),
    ),
    selectableFields: slice(struct("SelectableField", { jsonPath: STRING }, ["jsonPath"])),
  },
  ["name", "served", "storage"],
);
export const VERSIONS = slice(VERSION);

const NAMES = struct(
  "CustomResourceDefinitionNames",
  {
    plural: STRING,
    singular: STRING,
    shortNames: STRINGS,
    kind: STRING,
    listKind: STRING,
    categories: STRINGS,
  },
  ["plural", "kind"],
);

const CLIENT_CONFIG = struct("WebhookClientConfig", {
  url: pointer(STRING),
  service: pointer(
    struct("ServiceReference", { namespace: STRING, name: STRING, path: pointer(STRING), port: pointer(INT32) }, [
      "namespace",
      "name",
    ]),
  ),
  caBundle: BYTES,
});

const CONVERSION = struct(
  "CustomResourceConversion",
  {
    strategy: namedString("v1.ConversionStrategyType"),
    webhook: pointer(
      struct("WebhookConversion", { clientConfig: pointer(CLIENT_CONFIG), conversionReviewVersions: STRINGS }, [
        "conversionReviewVersions",
      ]),
    ),
  },
  ["strategy"],
);

const SPEC = struct(
  "CustomResourceDefinitionSpec",
  {
    group: STRING,
    names: NAMES,
    scope: namedString("v1.ResourceScope"),
    versions: VERSIONS,
    conversion: pointer(CONVERSION),
    preserveUnknownFields: BOOL,
  },
  ["group", "names", "scope", "versions"],
);

/** `observed` is what the status and each condition say of the generation that they describe. */
function crdType(observed: GoStruct["fields"]): GoStruct {
  const condition = struct(
    "CustomResourceDefinitionCondition",
    {
      type: namedString("v1.CustomResourceDefinitionConditionType"),
      status: namedString("v1.ConditionStatus"),
      lastTransitionTime: TIME,
      reason: STRING,
      message: STRING,
      ...observed,
    },
    ["type", "status", "lastTransitionTime"],
  );
  const always = { conditions: slice(condition), acceptedNames: NAMES, storedVersions: STRINGS };
  const status = struct("CustomResourceDefinitionStatus", { ...always, ...observed }, Object.keys(always));
  const fields = { apiVersion: STRING, kind: STRING, metadata: OBJECT_META, spec: SPEC, status };
  return struct("CustomResourceDefinition", fields, ["metadata", "spec", "status"]);
}

export const CRD = crdType({ observedGeneration: INT64 });
const OLDER_CRD = crdType({});

export const crdTypeOf = (has: Behaviours): GoStruct => (has.crdObservedGeneration ? CRD : OLDER_CRD);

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
