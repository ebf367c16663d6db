import { check, type Typed } from "./check/checker.js";
import { checkLiterals } from "./check/literal-checks.js";
import type { Environment } from "./environment.js";
import { COST_LIMIT, COST_LIMIT_EXCEEDED, Frame, type Step } from "./run/frame.js";
import { planProgram } from "./run/planner.js";
import { formatIssues } from "./syntax/issues.js";
import { parse } from "./syntax/parser.js";
import type { Type } from "./types.js";
import { Abort, CelError, type Outcome, type Value } from "./values.js";

export interface Evaluation {
  /** Undefined if it failed. */
  readonly value: Value | undefined;
  readonly error: string | undefined;
  readonly cost: number;
}

export class Program {
  private readonly frame = new Frame();

  constructor(
    readonly expr: Typed,
    /** The names of the variables that it reads. */
    readonly references: ReadonlySet<string>,
    private readonly run: Step,
  ) {}

  /** Takes the variables' values in the order of their declaration. */
  evaluate(...values: Outcome[]): Evaluation {
    const { frame } = this;
    frame.cost = 0;
    for (let slot = 0; slot < values.length; slot++) frame.slots[slot] = values[slot] as Outcome;
    try {
      const result = this.run(frame);
      if (frame.cost > COST_LIMIT) return this.failure(COST_LIMIT_EXCEEDED);
      return result instanceof CelError ? this.failure(result) : { value: result, error: undefined, cost: frame.cost };
    } catch (thrown) {
      if (thrown instanceof Abort) return this.failure(thrown);
      throw thrown;
    }
  }

  private failure({ message }: CelError | Abort): Evaluation {
    return { value: undefined, error: message, cost: this.frame.cost };
  }
}

export interface CompileFailure {
  readonly ok: false;
  /** Instantiation follows the type check: it works out constants and compiles constant patterns. */
  readonly stage: "compilation" | "instantiation";
  readonly message: string;
}

export function compile(
  source: string,
  environment: Environment,
  variables: ReadonlyMap<string, Type>,
): { ok: true; program: Program } | CompileFailure {
  const parsed = parse(source, environment.macros);
  if (parsed.issues) return { ok: false, stage: "compilation", message: formatIssues(source, parsed.issues) };
  const { expr, issues: typeIssues, references } = check(parsed.expr, environment, variables);
  const issues = typeIssues.length ? typeIssues : checkLiterals(expr);
  if (issues.length) return { ok: false, stage: "compilation", message: formatIssues(source, issues) };
  try {
    return { ok: true, program: new Program(expr, references, planProgram(expr, [...variables.keys()])) };
  } catch (thrown) {
    if (thrown instanceof Abort) return { ok: false, stage: "instantiation", message: thrown.message };
    throw thrown;
  }
}
