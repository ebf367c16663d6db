import { type CrdSchema, getOwn, jsonEqual, memoize, valuesOf, walkSchema } from "../../core/index.js";
import { fieldTypesOf, kubernetesTypeOf } from "../../kubernetes/types/recognise.js";
import { call, type Declaration, data, type Expression, partsOf, property, reference } from "./expression.js";
import { hasFieldsOfHelper, type Inherited } from "./forms.js";
import { lowered } from "./lowered.js";
import { mostCommon } from "./most-common.js";
import { type Form, type Keyword, TAKES } from "./options.js";

type Fields = Record<string, CrdSchema>;
type Descriptions = Record<string, Record<string, string | undefined>>;

const contentOf = (field: CrdSchema) => field.items ?? valuesOf(field);

/**
 * Kubernetes' own types in a set of schemas. `crdbox/kubernetes` has no descriptions, so those that the schemas give
 * the types are gathered into one constant.
 */
export class KubernetesTypes {
  /** By a schema's `properties`, which its copies share. */
  private readonly names = new Map<Fields | undefined, string>();
  private readonly descriptions: Descriptions;
  private readonly declaration: Declaration;

  constructor(roots: readonly CrdSchema[]) {
    for (const { schema, steps } of roots.flatMap((root) => walkSchema(root).slice(1))) {
      if (this.names.has(schema.properties) || hasFieldsOfHelper(schema)) continue;
      const type = kubernetesTypeOf(
        schema,
        steps.findLast((step) => typeof step === "string"),
      );
      if (type) this.remember(schema, type.name);
    }
    this.descriptions = usualDescriptions(this.names);
    this.declaration = { role: "kubernetes", uses: [], value: call("withDescriptions", data(this.descriptions)) };
  }

  /** A type also tells what its fields are, however small they may be. */
  private remember(schema: CrdSchema, name: string): void {
    this.names.set(schema.properties, name);
    for (const [key, type] of fieldTypesOf(name)) {
      const field = getOwn(schema.properties ?? {}, key);
      const value = field && (contentOf(field) ?? field);
      if (value?.properties) this.remember(value, type);
    }
  }

  private readonly typeNamed = memoize((name: string) => {
    const expression = property(reference(this.declaration), name);
    return { expression, given: lowered(expression) };
  });

  nameOf(schema: CrdSchema): string | undefined {
    return this.names.get(schema.properties);
  }

  /** The type itself, if the schema has exactly its fields. */
  formOf(schema: CrdSchema): Form | undefined {
    const name = this.nameOf(schema);
    if (!name) return undefined;
    const { expression, given } = this.typeNamed(name);
    const implies = Object.keys(given) as Keyword[];
    if (!implies.every((keyword) => jsonEqual(given[keyword], schema[keyword]))) return undefined;
    return { callee: "refine", args: [expression], implies, takes: TAKES.object };
  }

  /** The fields that a schema has in common with a type, if those are most of them. */
  inheritedBy(schema: CrdSchema): Inherited | undefined {
    const name = this.nameOf(schema);
    if (!name) return undefined;
    const { expression, given } = this.typeNamed(name);
    const { properties = {} } = schema;
    const isRequired = ({ required = [] }: CrdSchema, key: string) => required.includes(key);
    const theirs = Object.entries(given.properties ?? {});
    const fields = theirs
      .filter(
        ([key, field]) =>
          jsonEqual(field, getOwn(properties, key)) && isRequired(given, key) === isRequired(schema, key),
      )
      .map(([key]) => key);
    if (fields.length < Math.max(theirs.length, Object.keys(properties).length) / 2) return undefined;
    const lacking = theirs.map(([key]) => key).filter((key) => !Object.hasOwn(properties, key));
    const source = lacking.length > 0 ? call("Type.Omit", expression, data(lacking)) : expression;
    return { fields, spread: property(source, "properties") };
  }

  /** Drops the descriptions of the types that these expressions turned out not to use. */
  keepUsedBy(expressions: readonly Expression[]): void {
    const used = new Set<string>();
    for (const part of expressions.flatMap((expression) => partsOf(expression))) {
      if (part.kind === "property" && part.value.kind === "reference") used.add(part.name);
    }
    for (const name of used) for (const [, type] of fieldTypesOf(name)) used.add(type);
    const kept = Object.entries(this.descriptions).filter(
      ([name, texts]) => used.has(name) && Object.values(texts).some(Boolean),
    );
    this.declaration.value = call("withDescriptions", data(Object.fromEntries(kept)));
  }
}

/** For each field of each type, the description that it has most often. */
function usualDescriptions(names: ReadonlyMap<Fields | undefined, string>): Descriptions {
  const entries = [...new Set(names.values())].sort().map((name) => {
    const copies = [...names].filter(([, other]) => other === name);
    const texts = fieldTypesOf(name).flatMap(([key]) => {
      const fields = copies.flatMap(([properties = {}]) => getOwn(properties, key) ?? []);
      return [
        [key, mostCommon(fields.map(({ description }) => description))],
        [`${key}[*]`, mostCommon(fields.map((field) => contentOf(field)?.description))],
      ];
    });
    return [name, Object.fromEntries(texts)];
  });
  return Object.fromEntries(entries);
}
