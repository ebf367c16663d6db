import type { KubernetesObject, V1ObjectMeta } from "@kubernetes/client-node";
import { Type as TypeBox } from "@sinclair/typebox";
import type { CrdManifest } from "../core/manifest.js";
import { generateCrd } from "../crdgen/index.js";
import {
  anyObject,
  defineCrd,
  defineFeatures,
  discriminatedUnion,
  enumOf,
  exactlyOneOf,
  type GatesOf,
  gated,
  immutable,
  int32,
  intOrString,
  keyedList,
  type ListOf,
  nullable,
  type ReadOf,
  refine,
  Type,
  type WriteMetadata,
  type WriteOf,
} from "./index.js";

type Same<Actual, Wanted> =
  (<T>() => T extends Actual ? 1 : 2) extends <T>() => T extends Wanted ? 1 : 2 ? true : false;
function holds<_Claim extends true>(): void {}

const Defaults = Type.Object({
  plain: Type.String(),
  optional: Type.Optional(Type.String()),
  defaulted: int32({ default: 1 }),
  optionalDefaulted: Type.Optional(immutable(enumOf(["a", "b"], { default: "a" }))),
  refined: refine(Type.Boolean(), { default: false }),
  orNull: nullable(Type.String({ default: "" })),
});
holds<
  Same<
    ReadOf<typeof Defaults>,
    {
      plain: string;
      optional?: string;
      defaulted: number;
      optionalDefaulted: "a" | "b";
      refined: boolean;
      orNull: string | null;
    }
  >
>();
holds<
  Same<
    WriteOf<typeof Defaults>,
    {
      plain: string;
      optional?: string;
      defaulted?: number;
      optionalDefaulted?: "a" | "b";
      refined?: boolean;
      orNull?: string | null;
    }
  >
>();

const Port = Type.Object({ name: Type.String(), port: intOrString({ default: 80 }) });
const Nested = Type.Object({
  list: keyedList(["name"], Port),
  map: Type.Record(Type.String(), Port),
  free: anyObject(),
});
holds<Same<ReadOf<typeof Nested>["list"], { name: string; port: number | string }[]>>();
holds<Same<WriteOf<typeof Nested>["map"][string], { name: string; port?: number | string }>>();
holds<Same<ReadOf<typeof Nested>["free"], Record<string, unknown>>>();

const Picked = Type.Pick(Defaults, ["defaulted"]);
holds<Same<WriteOf<typeof Picked>, { defaulted?: number }>>();

const Natural = TypeBox.Intersect([
  TypeBox.Object({ mode: TypeBox.Union([TypeBox.Literal("on"), TypeBox.Null()]) }),
  TypeBox.Object({ size: TypeBox.Optional(TypeBox.Enum({ Small: "S" as const })) }),
]);
holds<Same<ReadOf<typeof Natural>, { mode: "on" | null; size?: "S" }>>();

const features = defineFeatures({
  gates: ["A", "B"],
  profiles: ["Big", "Edge"],
  featureSets: { Stable: [], Preview: { Big: ["A", "B"], Edge: ["A"] } },
});
holds<Same<GatesOf<typeof features, "Stable">, never>>();
holds<Same<GatesOf<typeof features, "Preview">, "A" | "B">>();
holds<Same<GatesOf<typeof features, "Preview", "Edge">, "A">>();

const Gates = Type.Object({
  a: gated("A", Type.String()),
  notA: gated("-A", Type.String()),
  both: gated(["A", "B"], Type.String()),
  either: Type.Optional(gated({ anyOf: ["A", "B"] }, Type.String())),
  mode: enumOf(["old", { value: "new", gate: "B" }]),
});
holds<Same<ReadOf<typeof Gates>, { a?: string; notA?: string; both?: string; either?: string; mode: "old" | "new" }>>();
holds<Same<ReadOf<typeof Gates, { gates: never }>, { notA: string; mode: "old" }>>();
holds<Same<ReadOf<typeof Gates, { gates: "A" }>, { a: string; either?: string; mode: "old" }>>();
holds<
  Same<ReadOf<typeof Gates, { gates: "A" | "B" }>, { a: string; both: string; either?: string; mode: "old" | "new" }>
>();

const Store = discriminatedUnion("type", {
  Disk: Type.Object({ path: Type.String() }),
  Cloud: gated("A", Type.Object({ url: Type.String() })),
});
holds<Same<ReadOf<typeof Store>, { type: "Disk"; path: string } | { type: "Cloud"; url: string }>>();
holds<Same<ReadOf<typeof Store, { gates: "B" }>, { type: "Disk"; path: string }>>();

const names = { group: "example.com", kind: "Widget", plural: "widgets", scope: "Namespaced" } as const;
const widgetCrd = defineCrd({
  ...names,
  versions: {
    v1beta1: { schema: Type.Object({ spec: Port }) },
    v1: { schema: Type.Object({ spec: Defaults }), storage: true },
  },
});
type Widget = ReadOf<typeof widgetCrd>;
type OldWidget = ReadOf<typeof widgetCrd, { version: "v1beta1" }>;
holds<Same<typeof widgetCrd.apiVersion, "example.com/v1">>();
holds<Same<Widget["spec"], ReadOf<typeof Defaults>>>();
holds<Same<OldWidget["apiVersion"], "example.com/v1beta1">>();
holds<Same<ListOf<typeof widgetCrd>["kind"], "WidgetList">>();

const manifest = generateCrd(widgetCrd);
holds<Same<typeof manifest, CrdManifest<Widget | OldWidget>>>();

holds<Widget extends KubernetesObject ? true : false>();
holds<Widget extends WriteOf<typeof widgetCrd> ? true : false>();
holds<V1ObjectMeta extends WriteMetadata ? true : false>();
holds<Widget["metadata"]["creationTimestamp"] extends string | undefined ? true : false>();

// @ts-expect-error: a misspelt option
Type.String({ maxLenght: 3 });
// @ts-expect-error: a misspelt option beside a good one
Type.Object({}, { default: {}, minProperites: 1 });
// @ts-expect-error: another type's option
int32({ maxLength: 3 });
// @ts-expect-error: another type's option
refine(Type.String(), { maxItems: 3 });
// @ts-expect-error: a misspelt option of a rule
Type.String({ rules: [{ rule: "true", mesage: "" }] });
// @ts-expect-error: a default of another type
Type.String({ default: 1 });
// @ts-expect-error: a default that is not listed
enumOf(["a", "b"], { default: "c" });
// @ts-expect-error: a key that the items lack
keyedList(["id"], Port);
// @ts-expect-error: a field that the object lacks
exactlyOneOf(Port, ["name", "number"]);
// @ts-expect-error: a CRD has no tuples
Type.Tuple([]);
// @ts-expect-error: an undeclared gate
defineFeatures({ gates: ["A"], featureSets: { Preview: ["B"] } });
// @ts-expect-error: a misspelt option of a CRD
defineCrd({ ...names, shortnames: [], versions: { v1: { schema: Port } } });
// @ts-expect-error: a misspelt option of a version
defineCrd({ ...names, versions: { v1: { schema: Port, subresource: {} } } });
// @ts-expect-error: a misspelt subresource
defineCrd({ ...names, versions: { v1: { schema: Port, subresources: { status: true, scaled: {} } } } });

const Open = Type.Object({ value: Type.Any({ default: 1 }) });
holds<Same<keyof ReadOf<typeof Open>, "value">>();
({}) satisfies WriteOf<typeof Open>;
