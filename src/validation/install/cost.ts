import { fixedDigits, MAX_REQUEST_BYTES } from "../../core/index.js";
import { type Expression, minSerializedSize } from "../expressions/index.js";
import type { RulePart, RuleScope } from "../expressions/rule.js";
import type { CrdSite } from "./site.js";
import { lineageOf, type Subschema } from "./subschemas.js";

/** What one expression may cost by the estimate, and what all those of one schema may. */
export const EXPRESSION_BUDGET = 10_000_000n;
export const SCHEMA_BUDGET = 100_000_000n;

const MAX_UINT64 = 2n ** 64n - 1n;
const NAMED_CONTRIBUTORS = 4;
const ADVICE =
  "try simplifying the rule, or adding maxItems, maxProperties, and maxLength where arrays, maps, and strings are declared";

export interface CostedExpression {
  part: RulePart;
  source: string;
  expression: Expression;
  node: Subschema;
  scope: RuleScope;
  site: CrdSite;
}

export interface CostEntry extends CostedExpression {
  /** How many times the server reckons that the expression may run on one object. */
  runs: bigint;
  /** Of all those runs. */
  cost: bigint;
}

const saturate = (cost: bigint) => (cost > MAX_UINT64 ? MAX_UINT64 : cost);

/** The estimated costs of one schema's expressions. */
export class CostLedger {
  readonly entries: CostEntry[] = [];

  constructor(
    readonly root: Subschema,
    /** An update that leaves a schema as it is answers only for its total. */
    private readonly limitsEach: boolean,
  ) {}

  get total(): bigint {
    return saturate(this.entries.reduce((sum, { cost }) => sum + cost, 0n));
  }

  enter(costed: CostedExpression): void {
    const runs = costed.part === "rule" ? maxOccurrences(costed) : 1n;
    const cost = saturate(costed.expression.estimateCost() * runs);
    this.entries.push({ ...costed, runs, cost });
    if (this.limitsEach && cost > EXPRESSION_BUDGET)
      costed.site.forbidden(excess(`estimated ${costed.part} cost`, cost, EXPRESSION_BUDGET));
  }

  checkTotal(): void {
    const { total } = this;
    if (total <= SCHEMA_BUDGET) return;
    const contributors = costliestFirst(this.entries).filter(({ cost }) => cost >= SCHEMA_BUDGET / 100n);
    for (const { site } of contributors.slice(0, NAMED_CONTRIBUTORS)) {
      site.forbidden("contributed to estimated rule cost total exceeding cost limit for entire OpenAPIv3 schema");
    }
    const subject = "x-kubernetes-validations estimated rule cost total for entire OpenAPIv3 schema";
    this.root.site.forbidden(excess(subject, total, SCHEMA_BUDGET));
  }
}

export function costliestFirst(entries: readonly CostEntry[]): CostEntry[] {
  return entries.toSorted((a, b) => Number(b.cost - a.cost));
}

/** The most members that a list or map may have: undefined if it has no limit, and 1 for anything else. */
export function maxMembers({ schema }: Subschema): bigint | undefined {
  const isMap = schema.type === "object" && schema.additionalProperties !== undefined;
  const limit = schema.type === "array" ? schema.maxItems : isMap ? schema.maxProperties : 1;
  return limit === undefined ? undefined : limit < 0 ? 0n : BigInt(limit);
}

/** The product of the limits above a node. If one is missing, it is how many of the node fit into a request. */
function maxOccurrences({ node, scope }: CostedExpression): bigint {
  let product = 1n;
  for (const ancestor of lineageOf(node).slice(0, -1)) {
    const limit = maxMembers(ancestor);
    if (limit === undefined) {
      return BigInt(Math.floor(MAX_REQUEST_BYTES / (minSerializedSize(scope.schema, scope.isResourceRoot) + 1)));
    }
    product = saturate(product * limit);
  }
  return product;
}

function excess(subject: string, cost: bigint, budget: bigint): string {
  const factor = Number(cost) / Number(budget);
  const shown = factor > 100 ? "more than 100" : fixedDigits(factor, factor < 1.5 ? 6 : 1);
  return `${subject} exceeds budget by factor of ${shown}x (${ADVICE})`;
}
