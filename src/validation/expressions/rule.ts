import { InputError, type ValidationRule } from "../../core/index.js";
import { compileExpression, Expression, type ExpressionSite, hasCelType } from "./index.js";

export type RulePart = "rule" | "messageExpression";
export type RuleScope = Omit<ExpressionSite, "optionalOldSelf" | "bindsPlainOldSelf">;

/** Why one of a rule's expressions cannot run. */
export interface RuleFault {
  /** In the server's words. */
  readonly error: string;
  /** The compiler's message, or none if the expression has the wrong type. */
  readonly cause?: string;
}

export interface CompiledRule {
  readonly condition: Expression | RuleFault;
  /** Not attempted if the condition fails. */
  readonly message?: Expression | RuleFault;
  readonly usesOldSelf: boolean;
}

export const NO_DECLARED_TYPE = "failed to convert to declType for CEL validation rules";

const PARTS = {
  rule: {
    resultType: "bool",
    compilation: "compilation failed",
    instantiation: "program instantiation failed",
    wrongType: "cel expression must evaluate to a bool",
  },
  messageExpression: {
    resultType: "string",
    compilation: "messageExpression compilation failed",
    instantiation: "messageExpression instantiation failed",
    wrongType: "messageExpression must evaluate to a string",
  },
} as const;

/** One of a schema's CEL rules, compiled when it is first needed. */
export class Rule {
  private compiled: CompiledRule | undefined = undefined;
  readonly optionalOldSelf: boolean;

  constructor(
    readonly source: Partial<ValidationRule>,
    readonly scope: RuleScope,
    /** Whether an expression of a new CRD is one that the server holds already. */
    private readonly isStored?: (part: RulePart) => boolean,
  ) {
    this.optionalOldSelf = source.optionalOldSelf === true;
  }

  compile(): CompiledRule {
    this.compiled ??= this.compileBoth();
    return this.compiled;
  }

  /** Throws `InputError` unless both of its expressions can run. */
  requireCompiled(): void {
    const { condition, message } = this.compile();
    const [part, fault] = message ? (["messageExpression", message] as const) : (["rule", condition] as const);
    if (fault instanceof Expression) return;
    const complaint = fault.cause ? `does not compile: ${fault.cause}` : `must evaluate to a ${PARTS[part].resultType}`;
    throw new InputError(`the ${part} ${JSON.stringify(this.source[part] ?? "")} ${complaint}`);
  }

  /** Whether rules can see the value at all. */
  hasSelf(): boolean {
    return hasCelType(this.scope.schema, this.scope.isResourceRoot);
  }

  /** How errors refer to the rule. */
  label(): string {
    return (this.source.message || this.source.rule || "").trim();
  }

  private compileBoth(): CompiledRule {
    const { rule = "", messageExpression } = this.source;
    const condition = this.compilePart("rule");
    if (condition instanceof Expression) {
      const message = messageExpression ? this.compilePart("messageExpression") : undefined;
      return { condition, message, usesOldSelf: condition.usesOldSelf };
    }
    // A rule that fails this late has been checked, so the server knows which variables it reads.
    return { condition, usesOldSelf: condition.error.startsWith(PARTS.rule.instantiation) && /\boldSelf\b/.test(rule) };
  }

  private compilePart(part: RulePart): Expression | RuleFault {
    const words = PARTS[part];
    const isNew = this.scope.isNew && !this.isStored?.(part);
    const site = { ...this.scope, isNew, optionalOldSelf: this.optionalOldSelf, bindsPlainOldSelf: part !== "rule" };
    const result = compileExpression(this.source[part] ?? "", site);
    if (!result.ok) return { error: `${words[result.stage]}: ${result.message}`, cause: result.message };
    return result.expression.resultType === words.resultType ? result.expression : { error: words.wrongType };
  }
}

export function isBlank(text = ""): boolean {
  return !/\P{White_Space}/u.test(text);
}
