import { defaultNames, formatPath, type JsonObject } from "../core/index.js";
import { dns1123SubdomainErrors } from "../formats/names.js";
import { crdTypeOf } from "./go/crd-types.js";
import { Place } from "./go/field-error.js";
import { decode } from "./go/struct-decode.js";
import { toWireValue } from "./go/wire-value.js";
import type { Crd } from "./install/decoded.js";
import { checkCrdContent } from "./install/inspect.js";
import { crdNameErrors } from "./install/metadata.js";
import { checkNameSyntax } from "./install/names.js";
import { CrdSite } from "./install/site.js";
import type { CheckedSchema } from "./install/spec.js";
import { storedVersionsOf } from "./install/versions.js";
import type { Decoded } from "./passes/decode.js";
import type { KindRules } from "./request/kind-rules.js";
import { type KubeVersionText, serverVersion } from "./versions.js";

export interface CrdRules extends KindRules {
  decode(body: JsonObject): Decoded<JsonObject>;
}

const NO_NAMES = { plural: "", kind: "" };

/** How the server reads, prepares and checks a write of a CRD itself. `onChecked` is told what its rules cost. */
export function crdRules(kubeVersion?: KubeVersionText, onChecked?: (schemas: CheckedSchema[]) => void): CrdRules {
  const server = serverVersion(kubeVersion);
  const type = crdTypeOf(server.has);
  const asHeld = (object: JsonObject) => decode<Crd>(object, type).value;
  return {
    decode(body) {
      const { value, unknownFields } = decode<JsonObject>(toWireValue(body), type, { omit: "empties" });
      fillDefaults(value);
      return { value, unknownFields: unknownFields.map((path) => new Place(formatPath(path), path)) };
    },
    nameErrors: dns1123SubdomainErrors,
    keepsGeneration: true,
    allowsUnconditionalUpdate: false,
    prepare({ object, old, isStatus }) {
      if (isStatus) return;
      const status = (old?.status ?? { conditions: null, acceptedNames: { ...NO_NAMES } }) as JsonObject;
      object.status = { ...status, storedVersions: storedVersionsOf(object, old) };
    },
    check({ review, object, old, isStatus }) {
      const crd = asHeld(object);
      const site = new CrdSite({ review });
      if (isStatus) {
        const accepted = site.child("status").child("acceptedNames");
        return checkNameSyntax(crd.status?.acceptedNames ?? {}, (name) => accepted.child(name));
      }
      if (!old) checkNewName(crd, site.child("metadata"));
      const schemas = checkCrdContent(crd, old && asHeld(old), review, server);
      onChecked?.(schemas);
    },
  };
}

function checkNewName(crd: Crd, metadata: CrdSite): void {
  for (const key of ["generateName", "name"] as const) {
    const name = crd.metadata?.[key];
    for (const fault of name ? crdNameErrors(name, crd) : []) metadata.child(key).invalid(name, fault);
  }
}

function fillDefaults(crd: Crd): void {
  const { spec = {}, status = {} } = crd;
  if (spec.names?.kind) spec.names = { ...defaultNames(spec.names.kind), ...spec.names };
  spec.conversion ??= { strategy: "None" };
  const service = spec.conversion.webhook?.clientConfig?.service;
  if (service) service.port ??= 443;
  if (!status.storedVersions?.length) status.storedVersions = storedVersionsOf(crd, undefined);
}
