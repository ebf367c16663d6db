import { serverVersion } from "../validation/versions.js";
import { createEnvironment } from "./environment.js";
import { compile } from "./program.js";

export const environment = createEnvironment(serverVersion("1.34").has);

/** The result of an expression without variables, or its error. */
export function run(source: string) {
  const compiled = compile(source, environment, new Map());
  if (!compiled.ok) return { value: undefined, error: compiled.message, cost: 0 };
  return compiled.program.evaluate();
}
