// The types of Kubernetes that CRDs embed, as TypeBox schemas and static types. All that is exported here is public.
// `recognise.ts` finds them in a manifest. It is a second entry, which does not load TypeBox.
export { type DescribedTypes, type TypeDescriptions, withDescriptions } from "./described.js";
export * from "./scalars.js";
export * from "./schemas.generated.js";
export type { TKubernetes, TKubernetesValue } from "./static.js";
