export { type Column, type CrdDefinition, type CrdOptions, defineCrd, type VersionOptions } from "./definition.js";
export { defineFeatures, type FeatureTable, type GateCondition, type GateSelection, type GatesOf } from "./features.js";
export {
  anyObject,
  type Condition,
  conditions,
  embeddedMetadata,
  embeddedResource,
  type LabelSelector,
  labelSelector,
} from "./kubernetes.js";
export { atomicList, keyedList, setOf } from "./lists.js";
export { gated, immutable, nullable, refine, requiredOnceSet } from "./modifiers.js";
export type {
  ArrayOptions,
  FieldOptions,
  ListOptions,
  NumberOptions,
  ObjectOptions,
  Rule,
  StringOptions,
  UnionOptions,
} from "./options.js";
export type {
  ListOf,
  OwnerReference,
  ReadMetadata,
  ReadOf,
  ServerTime,
  View,
  WriteMetadata,
  WriteOf,
} from "./resource.js";
export {
  dnsLabel,
  dnsSubdomain,
  duration,
  int32,
  int64,
  intOrString,
  quantity,
  type TIntOrString,
  timestamp,
} from "./scalars.js";
export type { Defaulted, Gated } from "./shape.js";
export { Type } from "./type.js";
export { atLeastOneOf, atMostOneOf, discriminatedUnion, enumOf, exactlyOneOf } from "./unions.js";
