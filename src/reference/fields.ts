import {
  type CrdSchema,
  formatSteps,
  getOwn,
  ITEMS,
  isResourceField,
  type SchemaStep,
  VALUES,
  valuesOf,
} from "../core/index.js";
import { kubernetesTypeOf } from "../kubernetes/types/recognise.js";
import { availabilityOf, type Edition } from "./availability.js";
import { type Fact, factsOf, typeNameOf } from "./facts.js";
import { unionFactsOf } from "./unions.js";

export interface FieldEntry {
  /** Such as `spec.ports[*].name`. */
  path: string;
  name: string;
  type: string;
  /** For one of Kubernetes' own types: its page in Kubernetes' reference. */
  typeUrl?: string;
  isRequired: boolean;
  isDeprecated: boolean;
  description: string;
  availability?: string;
  facts: Fact[];
  fields: FieldEntry[];
}

/** A value's schema in each edition that has it. */
export type Forms<Form = CrdSchema> = ReadonlyMap<Edition, Form>;

export function mapForms<From, To>(forms: Forms<From>, change: (form: From) => To | undefined): Forms<To> {
  const changed = [...forms].map(([edition, form]) => [edition, change(form)] as const);
  return new Map(changed.filter((entry): entry is [Edition, To] => entry[1] !== undefined));
}

/** Every edition's facts, each once. */
export function mergeFacts(facts: Forms<Fact[]>): Fact[] {
  const merged = new Map<string, { fact: Fact; editions: Set<Edition> }>();
  for (const [edition, own] of facts) {
    for (const fact of own) {
      const key = JSON.stringify(fact);
      merged.set(key, { fact, editions: (merged.get(key)?.editions ?? new Set<Edition>()).add(edition) });
    }
  }
  return [...merged.values()].map(({ fact, editions }) => ({
    ...fact,
    availability: availabilityOf([...editions], [...facts.keys()]),
  }));
}

/** A list or a map, the lists or maps within it, and what they hold in the end. */
function layersOf(schema: CrdSchema, steps: SchemaStep[] = []): { schema: CrdSchema; steps: SchemaStep[] }[] {
  const inner = schema.items ?? valuesOf(schema);
  return [{ schema, steps }, ...(inner ? layersOf(inner, [...steps, schema.items ? ITEMS : VALUES]) : [])];
}

const innermost = (schema: CrdSchema) => layersOf(schema).at(-1) ?? { schema, steps: [] };

/** The fields of an object. `only` narrows them, for one of Kubernetes' types that its author has added to. */
export function fieldsOf(objects: Forms, steps: SchemaStep[], only?: string[]): FieldEntry[] {
  const names = new Set([...objects.values()].flatMap(({ properties }) => Object.keys(properties ?? {})));
  const entries = [...names]
    .filter((name) => only?.includes(name) ?? true)
    .map((name) => entryOf(objects, [...steps, name], name));
  // Every resource has `apiVersion`, `kind` and `metadata`. They are worth a place only if the CRD limits them.
  const isTelling = ({ facts, fields }: FieldEntry): boolean => facts.length > 0 || fields.some(isTelling);
  return entries.filter((entry) => steps.length > 0 || !isResourceField(entry.name) || isTelling(entry));
}

function entryOf(parents: Forms, steps: SchemaStep[], name: string): FieldEntry {
  const owners = mapForms(parents, (parent) => (getOwn(parent.properties ?? {}, name) ? parent : undefined));
  const schemaIn = (parent: CrdSchema) => parent.properties?.[name] as CrdSchema;
  const forms = mapForms(owners, schemaIn);
  const [schema = {}] = forms.values();
  const content = innermost(schema);
  const known = steps.length > 1 ? kubernetesTypeOf(content.schema, name) : undefined;
  // A default is filled in before the server looks for required fields.
  const mustBeSet = (parent: CrdSchema) => parent.required?.includes(name) && schemaIn(parent).default === undefined;
  const isRequired = [...owners.values()].every(mustBeSet);
  const description = (schema.description ?? content.schema.description ?? "").trim();

  const facts = mapForms(owners, (parent): Fact[] => [
    ...(!isRequired && mustBeSet(parent) ? [{ label: "Required", phrase: ["yes"] }] : []),
    ...unionFactsOf(parent, name),
    ...layersOf(schemaIn(parent)).flatMap((layer) => {
      const whose = layer.steps.length === 0 ? "" : layer.steps.at(-1) === ITEMS ? " (each item)" : " (each value)";
      return factsOf(layer.schema).map(({ label, phrase }) => ({ label: label + whose, phrase }));
    }),
  ]);
  return {
    path: formatSteps(steps),
    name,
    type: typeNameOf(schema, known?.name),
    typeUrl: known?.url,
    isRequired,
    isDeprecated: /(?:^|\n|[.!] )\s*(?:deprecated\b|(?:this field|\S+) is deprecated)/i.test(description),
    description,
    availability: availabilityOf([...forms.keys()], [...parents.keys()]),
    facts: mergeFacts(facts),
    fields: fieldsOf(
      mapForms(forms, (form) => innermost(form).schema),
      [...steps, ...content.steps],
      known?.ownFields,
    ),
  };
}

/** A field and all below it, parents first. */
export function flatten(fields: readonly FieldEntry[]): FieldEntry[] {
  return fields.flatMap((field) => [field, ...flatten(field.fields)]);
}

/** The words that follow a field's type. */
export function marksOf({ isRequired, isDeprecated, availability }: FieldEntry): string[] {
  return [isRequired && "required", isDeprecated && "deprecated", availability].filter(
    (mark) => typeof mark === "string",
  );
}
