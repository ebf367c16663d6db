import type {
  CrdNames,
  CrdSchema,
  Json,
  JsonObject,
  PrinterColumn,
  ScaleSubresource,
  ValidationRule,
} from "../../core/index.js";

// The shapes that decoding yields. A field is absent wherever Go would hold its zero value.

type SchemaMap = { [name: string]: Schema };
type Recursive = "items" | "properties" | "additionalProperties" | "allOf" | "anyOf" | "oneOf" | "not";

/** A schema node with everything that the server can read, including the keywords that it then refuses. */
export interface Schema extends Omit<CrdSchema, Recursive | "x-kubernetes-validations"> {
  /** A list is the tuple form, or when empty a value that was no schema at all. */
  items?: Schema | Schema[];
  properties?: SchemaMap;
  additionalProperties?: Schema | boolean;
  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  not?: Schema;
  "x-kubernetes-validations"?: Partial<ValidationRule>[];
  id?: string;
  $schema?: string;
  $ref?: string;
  additionalItems?: Schema | boolean;
  patternProperties?: SchemaMap;
  definitions?: SchemaMap;
  dependencies?: { [name: string]: Schema | string[] };
}

export interface Version {
  name?: string;
  served?: boolean;
  storage?: boolean;
  deprecated?: boolean;
  deprecationWarning?: string;
  schema?: { openAPIV3Schema?: Schema };
  subresources?: { status?: object; scale?: Partial<ScaleSubresource> };
  additionalPrinterColumns?: Partial<PrinterColumn>[];
  selectableFields?: { jsonPath?: string }[];
}

export interface WebhookService {
  name?: string;
  namespace?: string;
  path?: string;
  port?: number;
}

export interface Conversion {
  strategy?: string;
  webhook?: {
    clientConfig?: { url?: string; service?: WebhookService; caBundle?: Json };
    conversionReviewVersions?: string[];
  };
}

export interface Spec {
  group?: string;
  names?: Partial<CrdNames>;
  scope?: string;
  versions?: Version[];
  conversion?: Conversion;
  preserveUnknownFields?: boolean;
}

export type CrdCondition = {
  type?: string;
  status?: string;
  lastTransitionTime?: string;
  reason?: string;
  message?: string;
};

export interface CrdStatus {
  acceptedNames?: Partial<CrdNames>;
  conditions?: CrdCondition[];
  storedVersions?: string[];
}

export interface Crd {
  apiVersion?: string;
  kind?: string;
  metadata?: JsonObject & { name?: string; generateName?: string; annotations?: Record<string, string> };
  spec?: Spec;
  status?: CrdStatus;
}

export function itemsOf({ items }: Schema): Schema | undefined {
  return Array.isArray(items) ? undefined : items;
}

export function hasEntries(collection: object | undefined): boolean {
  return collection !== undefined && Object.keys(collection).length > 0;
}

export function isEstablished({ status }: Crd): boolean {
  return status?.conditions?.some(({ type, status }) => type === "Established" && status === "True") ?? false;
}
