import { DYN, Type } from "../types.js";

const NULLABLE_KINDS = new Set(["null", "object", "opaque", "duration", "timestamp"]);

const isVariable = (type: Type) => type.kind === "parameter";

export function isWildcard(type: Type): boolean {
  return type.kind === "dyn" || type.kind === "error";
}

export function mapParameters(type: Type, replace: (parameter: Type) => Type): Type {
  if (type.parameters.length === 0) return type;
  const parameters = type.parameters.map(replace);
  const unchanged = parameters.every((parameter, index) => parameter === type.parameters[index]);
  return unchanged ? type : new Type(type.kind, type.name, parameters);
}

/** The parameters that must agree for two types to, or undefined if they never can. All types of types are alike. */
function innerPairs(a: Type, b: Type): [Type, Type][] | undefined {
  if (a.kind !== b.kind || a.name !== b.name) return undefined;
  return a.kind === "type" ? [] : a.parameters.map((parameter, index) => [parameter, b.parameter(index)]);
}

function covers(wide: Type, narrow: Type): boolean {
  if (wide.kind === "dyn" || isVariable(wide)) return true;
  return innerPairs(wide, narrow)?.every((pair) => covers(...pair)) ?? false;
}

/**
 * Infers the types that an expression leaves open, such as the items of `[]`. Variables that must be equal form a
 * group, led by one of them. A group stands for the widest type that any of its members has met.
 */
export class TypeSolver {
  /** Leads from a member to its group's leader, and from the leader to the group's type, once that is known. */
  private readonly links = new Map<Type, Type>();
  /** The links of the attempt under way, which count only if it succeeds. */
  private readonly draft = new Map<Type, Type>();
  private variableCount = 0;

  newVariable(): Type {
    return new Type("parameter", `_var${this.variableCount++}`);
  }

  /** Whether each of `given` can stand for its counterpart in `wanted`. Nothing is learnt unless all can. */
  equate(given: readonly Type[], wanted: readonly Type[]): boolean {
    const holds = given.length === wanted.length && given.every((type, at) => this.agree(type, wanted[at] ?? DYN));
    if (holds) for (const [from, to] of this.draft) this.links.set(from, to);
    this.draft.clear();
    return holds;
  }

  /** The type of a literal's items: `dyn` if they have none in common. */
  commonType([first, ...others]: readonly Type[]): Type {
    let common = first ?? this.newVariable();
    for (const type of others) {
      if (!this.equate([common], [type])) common = DYN;
      else if (!covers(common, type)) common = type;
    }
    return common;
  }

  /** Puts in what is known of each variable. */
  resolve(type: Type): Type {
    const known = this.next(type);
    return known ? this.resolve(known) : mapParameters(type, (parameter) => this.resolve(parameter));
  }

  /** Like `resolve`, but a variable that is still free becomes `dyn`. */
  settle(type: Type): Type {
    if (isVariable(type)) return this.settle(this.next(type) ?? DYN);
    return mapParameters(type, (parameter) => this.settle(parameter));
  }

  /** Resolves the type of a value that is looked into. If nothing is known of it by then, it is `dyn` for good. */
  open(type: Type): Type {
    const resolved = this.resolve(type);
    if (!isVariable(resolved)) return resolved;
    this.links.set(resolved, DYN);
    return DYN;
  }

  private next(type: Type): Type | undefined {
    return isVariable(type) ? (this.draft.get(type) ?? this.links.get(type)) : undefined;
  }

  private leaderOf(type: Type): Type {
    const next = this.next(type);
    return next && isVariable(next) ? this.leaderOf(next) : type;
  }

  private agree(given: Type, wanted: Type): boolean {
    const [a, b] = [this.leaderOf(given), this.leaderOf(wanted)];
    if (a === b) return true;
    if (isVariable(a) && isVariable(b)) return this.mergeGroups(a, b);
    if (isVariable(a)) return this.widen(a, b);
    if (isVariable(b)) return this.widen(b, a);
    if (isWildcard(a) || isWildcard(b)) return true;
    if (a.kind === "null" || b.kind === "null") return NULLABLE_KINDS.has(a.kind) && NULLABLE_KINDS.has(b.kind);
    return innerPairs(a, b)?.every((pair) => this.agree(...pair)) ?? false;
  }

  private mergeGroups(leader: Type, other: Type): boolean {
    const otherType = this.next(other);
    if (otherType && !this.widen(leader, otherType)) return false;
    if (this.contains(leader, other)) return otherType !== undefined;
    this.draft.set(other, leader);
    return true;
  }

  private widen(leader: Type, type: Type): boolean {
    const held = this.next(leader);
    if (held && !this.agree(type, held)) return false;
    // No type can hold itself.
    if (this.contains(type, leader)) return held !== undefined;
    if (!held || covers(type, held)) this.draft.set(leader, type);
    return true;
  }

  private contains(type: Type, variable: Type): boolean {
    const next = this.next(type);
    return type === variable || (next ? [next] : type.parameters).some((inner) => this.contains(inner, variable));
  }
}
