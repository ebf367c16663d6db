import { createEnvironment } from "./environment.js";
import type { Features } from "./features.js";
import { compile } from "./program.js";

/** The newest server's: it has every feature. */
export const environment = createEnvironment(new Proxy({} as Features, { get: () => true }));

/** The result of an expression without variables, or its error. */
export function run(source: string) {
  const compiled = compile(source, environment, new Map());
  if (!compiled.ok) return { value: undefined, error: compiled.message, cost: 0 };
  return compiled.program.evaluate();
}
