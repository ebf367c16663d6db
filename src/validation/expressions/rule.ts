import type { ValidationRule } from "../../core/index.js";
import { InputError } from "../../core/index.js";
import { compileExpression, type Expression, type ExpressionSite } from "./index.js";

export interface CompiledRule {
  readonly condition: Expression;
  readonly message: Expression | undefined;
}

/** One of a schema's CEL rules, compiled when it is first needed. */
export class Rule {
  private compiled: CompiledRule | undefined = undefined;
  readonly optionalOldSelf: boolean;

  constructor(
    readonly source: ValidationRule,
    readonly site: Omit<ExpressionSite, "optionalOldSelf">,
  ) {
    this.optionalOldSelf = source.optionalOldSelf === true;
  }

  compile(): CompiledRule {
    const { rule, messageExpression } = this.source;
    this.compiled ??= {
      condition: this.expression(rule, "rule", "bool"),
      message: messageExpression ? this.expression(messageExpression, "messageExpression", "string") : undefined,
    };
    return this.compiled;
  }

  /** How errors refer to the rule. */
  label(): string {
    return (this.source.message || this.source.rule).trim();
  }

  private expression(source: string, role: string, resultType: string): Expression {
    const result = compileExpression(source, {
      ...this.site,
      optionalOldSelf: this.optionalOldSelf,
      bindsPlainOldSelf: role === "messageExpression",
    });
    const subject = `the ${role} ${JSON.stringify(source)}`;
    if (!result.ok) throw new InputError(`${subject} does not compile: ${result.message}`);
    if (result.expression.resultType !== resultType)
      throw new InputError(`${subject} must evaluate to a ${resultType}`);
    return result.expression;
  }
}
