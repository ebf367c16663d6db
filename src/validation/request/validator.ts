import { InputError, type JsonObject, type Result } from "../../core/index.js";
import { setMember } from "./admission.js";
import { answer, type Exchange, objectIn } from "./exchange.js";
import type { EngineOptions, FieldValidation, Validator } from "./options.js";
import { type ServedKind, serveKind } from "./served-kind.js";
import type { Accepted, Cause, WriteRequest } from "./write-request.js";

const FIELD_VALIDATIONS: readonly FieldValidation[] = ["Warn", "Strict", "Ignore"];

/** The three calls for whole objects, without those of `merge`, and with the options that users do not have. */
export function createEngine(crd: unknown, options: EngineOptions = {}): Validator {
  return validatorOf(serveKind(crd, { unconverted: "warn", ...options }), options.fieldValidation);
}

/** Whole objects, judged with no thought of who writes them or of other writers. */
export function validatorOf(kind: ServedKind, fieldValidation: FieldValidation = "Warn"): Validator {
  if (!FIELD_VALIDATIONS.includes(fieldValidation)) {
    const choices = FIELD_VALIDATIONS.map((choice) => `"${choice}"`).join(", ");
    throw new InputError(`unsupported fieldValidation ${JSON.stringify(fieldValidation)}: use one of ${choices}`);
  }
  return {
    create: (body) => judge(kind, { verb: "create", body, fieldValidation }, create),
    update: (old, body) => judge(kind, { verb: "update", body, fieldValidation }, (exchange) => update(exchange, old)),
    updateStatus: (old, body) =>
      judge(kind, { verb: "update", subresource: "status", body, fieldValidation }, (exchange) =>
        update(exchange, old),
      ),
  };
}

function create(exchange: Exchange): Accepted {
  const object = exchange.decode();
  exchange.settleNamespace(object, undefined);
  return exchange.store(exchange.admit(object, undefined), true);
}

function update(exchange: Exchange, stored: unknown): Accepted {
  const object = exchange.decode();
  const old = exchange.read(stored);
  exchange.locate(object, old);
  if (exchange.request.subresource)
    setMember(object.metadata as JsonObject, "managedFields", (old.metadata as JsonObject).managedFields);
  return exchange.store(exchange.admit(object, old), false);
}

function judge(kind: ServedKind, request: WriteRequest, steps: (exchange: Exchange) => Accepted): Result<JsonObject> {
  const outcome = answer(kind, request, () => objectIn(request.body).apiVersion, steps);
  const warnings = outcome.warnings.map(({ message }) => message);
  if (outcome.ok) return { ok: true, object: outcome.object, warnings };
  // A `Result` has no 500, which is the server's code when a conversion fails.
  const code = outcome.code === 404 || outcome.code === 422 ? outcome.code : 400;
  return { ok: false, code, errors: outcome.errors.map(publicError), message: outcome.message, warnings };
}

export const publicError = ({ field, reason, message, path }: Cause) => ({ field, reason, message, path });
