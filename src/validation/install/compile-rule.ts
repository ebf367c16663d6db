import type { Failure } from "../../formats/index.js";
import { compileExpression, type Expression, type ExpressionSite } from "../expressions/index.js";
import type { Rule } from "./decoded.js";

export type RuleScope = Omit<ExpressionSite, "optionalOldSelf">;

export interface CompiledRule {
  condition: Expression | Failure;
  /** Not attempted if the condition fails. */
  message?: Expression | Failure;
  usesOldSelf: boolean;
}

export const NO_DECLARED_TYPE = "failed to convert to declType for CEL validation rules";

const WORDING = {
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

/** Compiles a rule's two expressions. Failures are in the server's words. */
export function compileRule(rule: Rule, scope: RuleScope): CompiledRule {
  const compile = (part: keyof typeof WORDING): Expression | Failure => {
    const words = WORDING[part];
    const result = compileExpression(rule[part] ?? "", { ...scope, optionalOldSelf: rule.optionalOldSelf === true });
    if (!result.ok) return { error: `${words[result.stage]}: ${result.message}` };
    return result.expression.resultType === words.resultType ? result.expression : { error: words.wrongType };
  };
  const condition = compile("rule");
  if ("error" in condition) {
    // A rule that fails this late has been checked, so the server knows which variables it reads.
    const wasChecked = condition.error.startsWith(WORDING.rule.instantiation);
    return { condition, usesOldSelf: wasChecked && /\boldSelf\b/.test(rule.rule ?? "") };
  }
  const message = rule.messageExpression ? compile("messageExpression") : undefined;
  return { condition, message, usesOldSelf: condition.usesOldSelf };
}
