import type { TUnsafe } from "@sinclair/typebox";
import { atomicList, keyedList } from "./lists.js";
import { extend } from "./modifiers.js";
import type { ListOptions, ObjectOptions } from "./options.js";
import type { WriteMetadata } from "./resource.js";
import { int64, timestamp } from "./scalars.js";
import type { WithDefault, Written } from "./shape.js";
import { Type } from "./type.js";
import { enumOf } from "./unions.js";

const CONDITION_TYPE_PATTERN = String.raw`^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$`;

const ConditionSchema = Type.Object(
  {
    type: Type.String({
      description: "What is observed, in CamelCase, with a domain and a slash in front if it needs one.",
      maxLength: 316,
      pattern: CONDITION_TYPE_PATTERN,
    }),
    status: enumOf(["True", "False", "Unknown"], { description: "Whether it holds." }),
    reason: Type.String({
      description: "Why, as a CamelCase word for programs.",
      minLength: 1,
      maxLength: 1024,
      pattern: "^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$",
    }),
    message: Type.String({ description: "Why, for people. It may be empty.", maxLength: 32768 }),
    lastTransitionTime: timestamp({ description: "When the status last changed." }),
    observedGeneration: Type.Optional(
      int64({ description: "The object's generation when this was observed.", minimum: 0 }),
    ),
  },
  { description: "One observation of the object's state." },
);

const stringMap = (description: string) => Type.Optional(Type.Record(Type.String(), Type.String(), { description }));

const LabelSelectorSchema = Type.Object(
  {
    matchLabels: stringMap("Labels that must have exactly these values."),
    matchExpressions: Type.Optional(
      atomicList(
        Type.Object({
          key: Type.String({ description: "The label to test." }),
          operator: Type.String({ description: "In, NotIn, Exists or DoesNotExist." }),
          values: Type.Optional(atomicList(Type.String(), { description: "Needed by In and NotIn, else empty." })),
        }),
        { description: "Tests that must all pass." },
      ),
    ),
  },
  { mapType: "atomic" },
);

/** Kubernetes' `metav1.Condition`. */
export type Condition = Written<typeof ConditionSchema>;

/** Kubernetes' `metav1.LabelSelector`. */
export type LabelSelector = Written<typeof LabelSelectorSchema>;

/** Standard conditions, one of each `type`. */
export function conditions<Default extends Condition[] | undefined = never>(options?: ListOptions<Default>) {
  return keyedList<typeof ConditionSchema, Default>(["type"], ConditionSchema, options);
}

/** Chooses objects by their labels. An empty selector matches all of them. */
export function labelSelector<Default extends LabelSelector | undefined = never>(options: ObjectOptions<Default> = {}) {
  return extend(LabelSelectorSchema, options as object) as WithDefault<typeof LabelSelectorSchema, Default>;
}

/** The metadata of a template, from which a controller makes objects. */
export function embeddedMetadata(options?: ObjectOptions) {
  return Type.Object(
    {
      name: Type.Optional(Type.String({ description: "The object's name." })),
      namespace: Type.Optional(Type.String({ description: "The object's namespace." })),
      labels: stringMap("The object's labels."),
      annotations: stringMap("The object's annotations."),
      finalizers: Type.Optional(Type.Array(Type.String(), { description: "The object's finalizers." })),
    },
    options,
  );
}

/** An object with any fields, stored as it is. */
export function anyObject<Default extends Record<string, unknown> | undefined = never>(
  options?: ObjectOptions<Default>,
): WithDefault<TUnsafe<Record<string, unknown>>, Default> {
  return Type.Object({}, { preserveUnknownFields: true, ...(options as ObjectOptions) }) as never;
}

/** A whole object of any kind. The server checks its `apiVersion`, `kind` and `metadata`, and keeps the rest. */
export function embeddedResource(
  options?: ObjectOptions,
): TUnsafe<{ apiVersion: string; kind: string; metadata?: WriteMetadata; [field: string]: unknown }> {
  return anyObject({ embeddedResource: true, ...options }) as never;
}
