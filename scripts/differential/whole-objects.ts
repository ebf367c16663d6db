// Compares the validator's create, update and updateStatus with a real server. The old object may be one that no server would have stored.
import fc from "fast-check";
import { memoize, stringifyJson } from "../../src/core/index.js";
import { createValidator, type FieldValidation, type KubeVersion } from "../../src/index.js";
import { disagreement } from "./compare.js";
import { type Request, requestsFor } from "./requests.js";
import type { InstalledCrd } from "./server.js";
import type { Tally } from "./tally.js";

export interface RunOptions {
  requests: number;
  seed: number;
  shrinkSeconds: number;
  tally: Tally;
}

/** Describes the first disagreement, if there is one. */
export async function compareWholeObjects(server: InstalledCrd, options: RunOptions): Promise<string | undefined> {
  const { crd, plane } = server;
  const validatorFor = memoize((fieldValidation: FieldValidation) =>
    createValidator(crd, { kubeVersion: plane.kubeVersion as KubeVersion, fieldValidation }),
  );
  const answer = ({ operation, fieldValidation, old, object }: Request) => {
    const validator = validatorFor(fieldValidation);
    return operation === "create" ? validator.create(object) : validator[operation](old, object);
  };
  let shrinkUntil = Number.POSITIVE_INFINITY;
  const property = fc.asyncProperty(requestsFor(crd), async (request) => {
    if (Date.now() > shrinkUntil) return;
    const ours = answer(request);
    if (shrinkUntil === Number.POSITIVE_INFINITY) options.tally.count(`validator.${request.operation}`, ours.ok);
    const difference = await disagreement(request, ours, () => server.ask(request));
    if (!difference) return;
    shrinkUntil = Math.min(shrinkUntil, Date.now() + options.shrinkSeconds * 1000);
    throw new Error(difference);
  });
  const { failed, counterexample, errorInstance } = await fc.check(property, {
    seed: options.seed,
    numRuns: options.requests,
    unbiased: true,
  });
  await server.forget();
  return failed ? `  request: ${stringifyJson(counterexample?.[0])}\n${(errorInstance as Error).message}` : undefined;
}
