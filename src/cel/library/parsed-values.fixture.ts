import { serverVersion } from "../../validation/versions.js";
import { createEnvironment } from "../environment.js";
import { estimateCost } from "../estimate.js";
import { compile } from "../program.js";

function programOf(source, features) {
  const environment = createEnvironment({ ...serverVersion("1.34").has, ...features });
  const compiled = compile(source, environment, new Map());
  if (!compiled.ok) throw new Error(compiled.message);
  return compiled.program;
}

/** The value of an expression, or the text of its error. */
export function outcomeOf(source, features = {}) {
  const { value, error } = programOf(source, features).evaluate();
  return error ?? value;
}

export function costsOf(source) {
  const program = programOf(source, {});
  const estimate = estimateCost(program.expr, { sizeAt: () => undefined, tracksEntries: true });
  return { actual: program.evaluate().cost, estimate: Number(estimate) };
}
