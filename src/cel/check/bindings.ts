import { DYN, isSameType, Type } from "../types.js";

const NULLABLE_KINDS = new Set(["null", "object", "opaque", "duration", "timestamp"]);

export function isWildcard(type: Type): boolean {
  return type.kind === "dyn" || type.kind === "error";
}

export function mapParameters(type: Type, replace: (parameter: Type) => Type): Type {
  if (type.parameters.length === 0) return type;
  const parameters = type.parameters.map(replace);
  const unchanged = parameters.every((parameter, index) => parameter === type.parameters[index]);
  return unchanged ? type : new Type(type.kind, type.name, parameters);
}

function isAtLeastAsGeneral(a: Type, b: Type): boolean {
  if (a.kind === "dyn" || a.kind === "parameter") return true;
  if (a.kind !== b.kind || a.name !== b.name) return false;
  return a.kind === "type" || a.parameters.every((parameter, i) => isAtLeastAsGeneral(parameter, b.parameter(i)));
}

export function moreGeneral(a: Type, b: Type): Type {
  return isAtLeastAsGeneral(a, b) ? a : b;
}

/** What the checker has learnt of its type variables. */
export class Bindings {
  private readonly bound = new Map<Type, Type>();
  private readonly undo: [variable: Type, previous: Type | undefined][] = [];
  private count = 0;

  newVariable(): Type {
    return new Type("parameter", `_var${this.count++}`);
  }

  /** Whether each of `given` fits its counterpart in `wanted`. Variables are bound only if all do. */
  unify(given: readonly Type[], wanted: readonly Type[]): boolean {
    const fits = this.allFit(given, wanted);
    for (let change = this.undo.pop(); change; change = this.undo.pop()) {
      if (fits) continue;
      const [variable, previous] = change;
      if (previous) this.bound.set(variable, previous);
      else this.bound.delete(variable);
    }
    return fits;
  }

  /** Puts in what is known of each variable. */
  resolve(type: Type): Type {
    if (type.kind !== "parameter") return mapParameters(type, (parameter) => this.resolve(parameter));
    const bound = this.bound.get(type);
    return bound ? this.resolve(bound) : type;
  }

  /** Like `resolve`, but a variable that is still free becomes `dyn`. */
  settle(type: Type): Type {
    if (type.kind !== "parameter") return mapParameters(type, (parameter) => this.settle(parameter));
    return this.settle(this.bound.get(type) ?? DYN);
  }

  private allFit(given: readonly Type[], wanted: readonly Type[]): boolean {
    return given.length === wanted.length && given.every((type, index) => this.fits(type, wanted[index] ?? DYN));
  }

  private fits(a: Type, b: Type): boolean {
    if (b.kind === "parameter") {
      if (this.assign(b, a)) return true;
      if (this.bound.has(b)) return false;
    }
    if (a.kind === "parameter") return this.assign(a, b);
    if (isWildcard(a) || isWildcard(b)) return true;
    if (a.kind === "null" || b.kind === "null") return NULLABLE_KINDS.has(a.kind) && NULLABLE_KINDS.has(b.kind);
    if (a.kind !== b.kind || a.name !== b.name) return false;
    return a.kind === "type" || this.allFit(a.parameters, b.parameters);
  }

  private assign(variable: Type, type: Type): boolean {
    const previous = this.bound.get(variable);
    if (variable === type || (previous && isSameType(previous, type))) return true;
    if (previous && !this.fits(type, previous)) return false;
    const widened = previous ? moreGeneral(type, previous) : type;
    if (this.occursIn(variable, widened)) return previous !== undefined;
    this.undo.push([variable, previous]);
    this.bound.set(variable, widened);
    return true;
  }

  private occursIn(variable: Type, type: Type): boolean {
    if (variable === type) return true;
    const bound = type.kind === "parameter" && this.bound.get(type);
    return bound ? this.occursIn(variable, bound) : type.parameters.some((inner) => this.occursIn(variable, inner));
  }
}
