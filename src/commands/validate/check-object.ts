import { type Catalogue, CRD_KIND, type KindSchema, type Lookup, unusable } from "../../catalogue/index.js";
import { type JsonObject, memoize, valueAt } from "../../core/index.js";
import {
  type Cause,
  DEFAULT_KUBE_VERSION,
  type KubeVersion,
  type ServedKind,
  serveKind,
} from "../../validation/index.js";
import { type Entry, foldVersions, type ObjectResult } from "../results/index.js";
import { judgeUntyped, kindMatcher, notForServers, rootSchemaOf } from "./classify.js";
import { asRequest, deliver, deliveryByFlux } from "./delivery.js";
import { judgeFragment } from "./fragments.js";
import type { Manifests } from "./manifests.js";
import type { OldObject, OldObjects, Pairing } from "./old/index.js";
import type { ValidateOptions } from "./options.js";
import { certainErrors, parseSkippedPath, type SkippedPath, withoutUnjudged } from "./unjudged.js";

/** An object that is about to be sent to one version of the server. */
interface Submission {
  entry: Entry;
  manifests: Manifests;
  schema: KindSchema;
  kind: ServedKind;
}

const FLUX_CREATES = {
  "kustomize.toolkit.fluxcd.io/force": /^enabled$/i,
  "kustomize.toolkit.fluxcd.io/ssa": /^IfNotPresent$/i,
};

/** Flux replaces such an object when it cannot be updated, or leaves it alone once it exists. */
function isNeverUpdated({ value }: Entry, { flux }: Manifests): boolean {
  const isMarked = ([key, pattern]: [string, RegExp]) =>
    pattern.test(String(valueAt(value, ["metadata", "annotations", key])));
  return flux !== undefined && (flux.recreates || Object.entries(FLUX_CREATES).some(isMarked));
}

/** Gives each object its verdict. */
export class ObjectChecker {
  oldObjects?: OldObjects;
  readonly skippedPaths: SkippedPath[];
  private readonly skippedKinds: ((entry: Entry) => boolean)[];
  private readonly versions: readonly KubeVersion[];
  private readonly kindsOn = memoize((kubeVersion: KubeVersion) =>
    memoize(({ manifest, trusted, rules, nameErrors }: KindSchema) =>
      serveKind(manifest, { kubeVersion, trusted, rules, nameErrors, lazy: true, unconverted: "warnOfOld" }),
    ),
  );

  constructor(
    private readonly catalogue: Catalogue,
    private readonly options: ValidateOptions,
  ) {
    this.versions = options.kubeVersion ?? [DEFAULT_KUBE_VERSION];
    this.skippedKinds = (options.skipKind ?? []).flatMap((list) => list.split(",")).map(kindMatcher);
    this.skippedPaths = (options.skipJsonPath ?? []).map(parseSkippedPath);
  }

  /** The schema that any of the run's versions has for an object that is to be checked. */
  async schemaOf(entry: Entry): Promise<KindSchema | undefined> {
    for (const version of this.isSkipped(entry) ? [] : this.versions) {
      const schema = await this.lookUp(entry, version);
      if (schema && !("reason" in schema)) return schema;
    }
    return undefined;
  }

  async check(entry: Entry, manifests: Manifests): Promise<ObjectResult> {
    const { fragment, variables } = manifests;
    if (this.isSkipped(entry)) return entry.skipped("left out by --skip-kind");
    const results: [KubeVersion, ObjectResult][] = [];
    for (const version of this.versions) results.push([version, await this.checkOn(version, entry, manifests)]);
    const result = foldVersions(results);
    if (variables && result.status === "valid") result.warnings.push(...variables.warnings(entry));
    return fragment ? judgeFragment(result, entry, fragment) : result;
  }

  /** A CRD is for `crdbox check` to judge. */
  private lookUp(entry: Entry, version: KubeVersion): Promise<Lookup> | undefined {
    return entry.kind === CRD_KIND ? undefined : this.catalogue.find(entry, version);
  }

  private isSkipped(entry: Entry): boolean {
    return this.skippedKinds.some((matches) => matches(entry));
  }

  private async checkOn(version: KubeVersion, entry: Entry, manifests: Manifests): Promise<ObjectResult> {
    const { catalogue, options } = this;
    if (entry.apiVersion === "" || entry.kind === "") return judgeUntyped(entry);
    const schema = await this.lookUp(entry, version);
    const note = schema && "crd" in schema ? undefined : notForServers(entry);
    if (note) return entry.skipped(note);
    if (!schema) {
      const { judgeWithoutSchema } = await import("./missing-schema.js");
      return judgeWithoutSchema(entry, version, catalogue, options.ignoreMissingSchemas);
    }
    if ("reason" in schema) return entry.failed(schema.reason, schema.message, ["kind"]);

    let result: ObjectResult;
    try {
      const submission = { entry, manifests, schema, kind: this.kindsOn(version)(schema) };
      const isCreate = manifests.fragment === "patch" || isNeverUpdated(entry, manifests);
      const pairings = isCreate ? undefined : await this.oldObjects?.pair(entry, manifests, schema);
      // A base that several overlays put into several namespaces updates an object in each.
      const results = (pairings ?? [{}]).map((pairing) => this.submit(submission, pairing));
      result = results.reduce((first, next) => (first.errors.length > 0 || next.errors.length === 0 ? first : next));
    } catch (error) {
      const { reason, message } = unusable(schema.origin, error);
      return entry.failed(reason, message, ["kind"]);
    }
    if (result.errors.length + result.warnings.length > 0) {
      const { addHints } = await import("./hints.js");
      addHints(result, { entry, schema, catalogue });
    }
    return result;
  }

  private submit({ entry, manifests, schema, kind }: Submission, { old, placement, doubt }: Pairing): ObjectResult {
    const { options } = this;
    const root = rootSchemaOf(schema.manifest, entry.version);
    const { object, unjudged } = withoutUnjudged(entry, root, this.skippedPaths);
    const address = placement ?? { namespace: entry.namespace ? undefined : options.namespace };
    const how = manifests.fragment === "patch" ? {} : manifests.flux ? deliveryByFlux(kind, options) : options;
    const send = (written: JsonObject, stored?: OldObject) => {
      const { status: _, ...withoutStatus } = manifests.flux ? written : {};
      const held = stored && { ...stored, object: asRequest(stored.object, address) };
      const outcome = deliver(kind, asRequest(manifests.flux ? withoutStatus : written, address), held, how);
      const errors: Cause[] = outcome.ok ? [] : certainErrors(outcome.errors, unjudged, root);
      return { errors, warnings: outcome.warnings };
    };

    const { errors, warnings } = send(object, old);
    const result = entry.judged(errors, warnings);
    result.operation = old ? "update" : "create";
    if (doubt) result.warnings.push(entry.warning(`checked as a create: ${doubt}`));
    const [fault] = old && !old.isLive && errors.length === 0 ? send(object).errors : [];
    if (old && fault && send(old.object).errors.length > 0) {
      const cause = "passes only because its old copy is just as invalid, so it may never have been deployed";
      result.warnings.push(entry.warning(`${cause}: ${fault.field}: ${fault.message}`, fault.path));
    }
    return result;
  }
}
