import type { CrdManifest, Json, JsonObject } from "../../core/index.js";
import { InputError, isInputError } from "../../core/index.js";
import { unusable, usableCrd } from "../install/usable-crd.js";
import { serverVersion } from "../versions.js";
import { Endpoint } from "./endpoint.js";
import type { EngineOptions, FieldValidation, Validator, ValidatorOptions } from "./options.js";

const FIELD_VALIDATIONS: readonly FieldValidation[] = ["Warn", "Strict", "Ignore"];

type StoredType<T> = unknown extends T ? JsonObject : T;

/**
 * Makes a validator that answers as a kube-apiserver with this CRD installed.
 * Throws on a CRD that it cannot use. To learn whether a server would install the CRD, call `checkCrd`.
 */
export function createValidator<T = JsonObject>(
  crd: CrdManifest<T> | Json | object,
  options: ValidatorOptions = {},
): Validator<StoredType<T>> {
  const { kubeVersion, fieldValidation } = options;
  return createEngine(crd, { kubeVersion, fieldValidation }) as Validator<StoredType<T>>;
}

export function createEngine(crd: unknown, options: EngineOptions = {}): Validator {
  const { fieldValidation = "Warn", observer, lazy, trusted } = options;
  const version = serverVersion(options.kubeVersion);
  if (!FIELD_VALIDATIONS.includes(fieldValidation)) {
    const choices = FIELD_VALIDATIONS.map((choice) => `"${choice}"`).join(", ");
    throw new InputError(`unsupported fieldValidation ${JSON.stringify(fieldValidation)}: use one of ${choices}`);
  }
  const usable = trusted ? (crd as CrdManifest) : usableCrd(crd, version);
  // An observer knows schemas by their identity.
  const endpoint = new Endpoint(observer ? (crd as CrdManifest) : usable, version, fieldValidation, observer);

  const namingCrd = <Outcome>(action: () => Outcome): Outcome => {
    try {
      return action();
    } catch (error) {
      throw isInputError(error) ? unusable(usable, error.reason) : error;
    }
  };
  if (!lazy) for (const resource of endpoint.storage.resources) namingCrd(() => resource.root.compileAll());
  return {
    create: (object) => namingCrd(() => endpoint.handle("create", object)),
    update: (old, object) => namingCrd(() => endpoint.handle("update", object, old)),
    updateStatus: (old, object) => namingCrd(() => endpoint.handle("updateStatus", object, old)),
  };
}
