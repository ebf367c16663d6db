import type { CrdManifest } from "../core/index.js";
import { isInputError, jsonEqual } from "../core/index.js";
import type { KubeVersion } from "../validation/index.js";
import { createEngine } from "../validation/index.js";
import { type Answer, type Backend, type Endpoint, UnusableCrdError } from "./backend.js";
import type { Coverage } from "./coverage.js";

/** Bounds the memory and the comparisons that a suite with many different patches costs. */
const REMEMBERED_SPECS = 32;

/** Answers with the validator, which it builds once for each spec: variants often differ only in their annotations. */
export function offlineBackend(kubeVersion: KubeVersion, coverage?: Coverage): Backend {
  const endpoints = new WeakMap<CrdManifest, Endpoint>();
  const built: { crd: CrdManifest; endpoint: Endpoint }[] = [];
  const endpointFor = (crd: CrdManifest) => {
    const twin = built.find(
      (other) => other.crd.metadata.name === crd.metadata.name && jsonEqual(other.crd.spec, crd.spec),
    );
    if (twin) return twin.endpoint;
    const endpoint = offlineEndpoint(crd, kubeVersion, coverage);
    built.unshift({ crd, endpoint });
    built.splice(REMEMBERED_SPECS);
    return endpoint;
  };
  return {
    async install(crd) {
      const endpoint = endpoints.get(crd) ?? endpointFor(crd);
      endpoints.set(crd, endpoint);
      return endpoint;
    },
  };
}

function offlineEndpoint(crd: CrdManifest, kubeVersion: KubeVersion, coverage?: Coverage): Endpoint {
  const probe = coverage?.probe(crd);
  // Not lazy: a rule that does not compile must fail the runs, as on a server, even if no case reaches it.
  const options = { kubeVersion, observer: probe?.observer };
  const validator = blamingCrd(() => createEngine(probe?.manifest ?? crd, options));
  const answer = async (write: () => Answer) => {
    const result = blamingCrd(write);
    probe?.settle(result.ok);
    return result;
  };
  return {
    create: (object) => answer(() => validator.create(object)),
    update: (stored, object) => answer(() => validator.update(stored, object)),
    updateStatus: (stored, object) => answer(() => validator.updateStatus(stored, object)),
    remove: async () => {},
  };
}

/** An invalid object is a result, so what the validator throws is about its CRD. */
function blamingCrd<T>(action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw isInputError(error) ? new UnusableCrdError(error.message) : error;
  }
}
