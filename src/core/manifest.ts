import type { Json } from "./json.js";

/** One entry of `x-kubernetes-validations`. */
export interface ValidationRule {
  rule: string;
  message?: string;
  messageExpression?: string;
  reason?: string;
  fieldPath?: string;
  optionalOldSelf?: boolean;
}

/** A node of a CRD's `openAPIV3Schema`. */
export interface CrdSchema {
  type?: string;
  title?: string;
  description?: string;
  format?: string;
  default?: Json;
  example?: Json;
  externalDocs?: { description?: string; url?: string };
  nullable?: boolean;
  enum?: Json[];
  minimum?: number | bigint;
  maximum?: number | bigint;
  exclusiveMinimum?: boolean;
  exclusiveMaximum?: boolean;
  multipleOf?: number;
  minLength?: number;
  maxLength?: number;
  pattern?: string;
  items?: CrdSchema;
  minItems?: number;
  maxItems?: number;
  uniqueItems?: boolean;
  properties?: { [name: string]: CrdSchema };
  additionalProperties?: CrdSchema | boolean;
  required?: string[];
  minProperties?: number;
  maxProperties?: number;
  allOf?: CrdSchema[];
  anyOf?: CrdSchema[];
  oneOf?: CrdSchema[];
  not?: CrdSchema;
  "x-kubernetes-preserve-unknown-fields"?: boolean;
  "x-kubernetes-embedded-resource"?: boolean;
  "x-kubernetes-int-or-string"?: boolean;
  "x-kubernetes-list-type"?: string;
  "x-kubernetes-list-map-keys"?: string[];
  "x-kubernetes-map-type"?: string;
  "x-kubernetes-validations"?: ValidationRule[];
}

export interface PrinterColumn {
  name: string;
  type: string;
  jsonPath: string;
  description?: string;
  format?: string;
  priority?: number;
}

export interface ScaleSubresource {
  specReplicasPath: string;
  statusReplicasPath: string;
  labelSelectorPath?: string;
}

export interface CrdVersion {
  name: string;
  served: boolean;
  storage: boolean;
  deprecated?: boolean;
  deprecationWarning?: string;
  schema?: { openAPIV3Schema?: CrdSchema };
  subresources?: { status?: object; scale?: ScaleSubresource };
  additionalPrinterColumns?: PrinterColumn[];
  selectableFields?: { jsonPath: string }[];
}

export interface CrdNames {
  kind: string;
  plural: string;
  singular?: string;
  listKind?: string;
  shortNames?: string[];
  categories?: string[];
}

/** A CustomResourceDefinition of `apiextensions.k8s.io/v1`. `Resource` is the type of its stored objects. */
export interface CrdManifest<Resource = unknown> {
  apiVersion: string;
  kind: string;
  metadata: { name: string; labels?: Record<string, string>; annotations?: Record<string, string> };
  spec: {
    group: string;
    names: CrdNames;
    scope: string;
    versions: CrdVersion[];
    conversion?: { strategy: string; webhook?: Json };
    preserveUnknownFields?: boolean;
  };
  /** Never present at run time: it lets `createValidator` infer the resource type. */
  readonly "~resource"?: Resource;
}

export function isCrdManifest(value: unknown): value is CrdManifest {
  const { apiVersion, kind } = (value ?? {}) as { apiVersion?: unknown; kind?: unknown };
  return kind === "CustomResourceDefinition" && String(apiVersion).startsWith("apiextensions.k8s.io/");
}

/** The names that the server derives from a kind, for a CRD that leaves them out. */
export function defaultNames(kind: string): { singular: string; listKind: string } {
  // Go maps each character to exactly one, whatever stands around it.
  const singular = Array.from(kind, (character) => [...character.toLowerCase()][0]).join("");
  return { singular, listKind: `${kind}List` };
}

export function withDefaultNames(names: CrdNames): CrdNames & { singular: string; listKind: string } {
  const { singular, listKind } = defaultNames(names.kind);
  return { ...names, singular: names.singular || singular, listKind: names.listKind || listKind };
}
