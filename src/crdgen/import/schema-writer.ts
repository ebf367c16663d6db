import { type CrdSchema, stringifyJson, walkSchema } from "../../core/index.js";
import { call, type Declaration, data, EACH, type Expression, reference, type Trail } from "./expression.js";
import { formsOf, type Nested } from "./forms.js";
import type { KubernetesTypes } from "./kubernetes-types.js";
import { givesBack } from "./lowered.js";
import { write } from "./options.js";

const RULES = "x-kubernetes-validations";

/** A description that controller-gen took from a Go type opens with the type's name. */
const GO_TYPE_NAME = /^(?!This|The|It\b)[A-Z][A-Za-z0-9]+(?= [a-z]+s )/;

/** Writes the schemas of a set of CRDs. Each object becomes a constant, shared by the places that have its shape. */
export class SchemaWriter {
  private readonly descriptionsByShape = new Map<string, Set<string | undefined>>();
  private readonly declarations = new Map<string, Declaration>();

  constructor(
    roots: CrdSchema[],
    private readonly kubernetes: KubernetesTypes,
  ) {
    for (const { schema } of roots.flatMap((root) => walkSchema(root))) {
      if (!hasFields(schema)) continue;
      const shape = shapeOf(schema);
      this.descriptionsByShape.set(shape, (this.descriptionsByShape.get(shape) ?? new Set()).add(schema.description));
    }
  }

  /** An expression from which generation makes exactly this schema. */
  write(schema: CrdSchema, trail: Trail): Expression {
    const { nullable, ...value } = schema;
    const written = nullable ? call("nullable", this.writeValue(value, trail)) : this.writeValue(schema, trail);
    if (givesBack(written, schema)) return written;
    // An enum that lacks null refuses it even where it is nullable, so the static type needs no null.
    return schema.enum?.includes(null) === false ? this.writeWithRules(schema, trail) : verbatim(schema);
  }

  private writeValue(schema: CrdSchema, trail: Trail): Expression {
    if (!hasFields(schema) || this.kubernetes.formOf(schema)) return this.writeWithRules(schema, trail);

    const shape = shapeOf(schema);
    const { description, ...undescribed } = schema;
    const isDescribedAlike = this.descriptionsByShape.get(shape)?.size === 1;
    const declaration = this.declarations.get(shape) ?? {
      role: "schema",
      uses: [],
      knownAs: this.kubernetes.nameOf(schema),
      value: this.writeWithRules(isDescribedAlike ? schema : undescribed, trail),
    };
    this.declarations.set(shape, declaration);
    declaration.uses.push(trail);
    if (trail.at(-1) === EACH) declaration.knownAs ??= GO_TYPE_NAME.exec(description ?? "")?.[0];
    const written = reference(declaration);
    return isDescribedAlike || description === undefined ? written : call("refine", written, data({ description }));
  }

  private writeWithRules(schema: CrdSchema, trail: Trail): Expression {
    const { [RULES]: rules = [], ...unruled } = schema;
    const { rule, message, ...reporting } = rules.at(-1) ?? {};
    if (rule !== "self == oldSelf" || message === undefined || Object.keys(reporting).length > 0) {
      return this.writeForm(schema, trail);
    }
    const mutable = this.writeForm(rules.length > 1 ? { ...schema, [RULES]: rules.slice(0, -1) } : unruled, trail);
    const plain = call("immutable", mutable);
    return givesBack(plain, schema) ? plain : call("immutable", mutable, data(message));
  }

  private writeForm(schema: CrdSchema, trail: Trail): Expression {
    const nested: Nested = (child, name = EACH) => this.write(child, [...trail, name]);
    const builtIn = this.kubernetes.formOf(schema);
    for (const form of builtIn ? [builtIn] : formsOf(schema, nested, this.kubernetes.inheritedBy(schema))) {
      const written = write(form, schema);
      if (givesBack(written, schema)) return written;
    }
    return verbatim(schema);
  }
}

function hasFields({ type, properties = {} }: CrdSchema): boolean {
  return type === "object" && Object.keys(properties).length > 0;
}

function shapeOf(schema: CrdSchema): string {
  return stringifyJson({ ...schema, description: undefined, nullable: schema.nullable === false ? false : undefined });
}

const STATIC_TYPES = new Map([
  ["string", "string"],
  ["integer", "number"],
  ["number", "number"],
  ["boolean", "boolean"],
  ["array", "unknown[]"],
  ["object", "Record<string, unknown>"],
]);

function verbatim(schema: CrdSchema): Expression {
  const type = schema["x-kubernetes-int-or-string"] ? "number | string" : STATIC_TYPES.get(schema.type ?? "");
  const typeArgument = type && schema.nullable ? `${type} | null` : type;
  return { kind: "call", callee: "Type.Unsafe", args: [data(schema)], typeArgument };
}
