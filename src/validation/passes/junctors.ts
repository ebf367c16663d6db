import type { FieldError } from "../../core/index.js";
import type { SchemaNode } from "../schema/schema-node.js";

export interface Attempt {
  errors: FieldError[];
  score: number;
}

const passed = ({ errors }: Attempt) => errors.length === 0;

/** The first of the alternatives that got furthest. */
const closest = (outcomes: Attempt[]) =>
  outcomes.reduce((best, outcome) => (outcome.score > best.score ? outcome : best));

/** Checks `anyOf`, `oneOf`, `allOf` and `not`. `attempt` checks the value against one alternative. */
export function checkJunctors(
  { junctors }: SchemaNode,
  attempt: (alternative: SchemaNode) => Attempt,
  complain: (detail: string) => FieldError,
): Attempt {
  const parts: Attempt[] = [];
  const fail = (detail: string) => parts.push({ errors: [complain(detail)], score: 0 });
  const { anyOf = [], oneOf = [], allOf = [], not } = junctors ?? {};

  if (anyOf.length > 0) {
    const outcomes = anyOf.map(attempt);
    const match = outcomes.find(passed);
    if (!match) fail("must validate at least one schema (anyOf)");
    parts.push(match ?? closest(outcomes));
  }
  if (oneOf.length > 0) {
    const outcomes = oneOf.map(attempt);
    const matches = outcomes.filter(passed);
    const found = matches.length === 0 ? "none valid" : `${matches.length} valid alternatives`;
    if (matches.length !== 1) fail(`must validate one and only one schema (oneOf). Found ${found}`);
    if (matches.length <= 1) parts.push(matches[0] ?? closest(outcomes));
  }
  const outcomes = allOf.map(attempt);
  parts.push(...outcomes);
  if (!outcomes.every(passed))
    fail(`must validate all the schemas (allOf)${outcomes.some(passed) ? "" : ". None validated"}`);
  if (not && passed(attempt(not))) fail("must not validate the schema (not)");

  return { errors: parts.flatMap(({ errors }) => errors), score: parts.reduce((sum, { score }) => sum + score, 0) };
}
