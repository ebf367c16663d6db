import { getOwn, InputError } from "../core/index.js";
import type { CrdDefinition, ListOf, ReadOf, WriteMetadata, WriteOf } from "../schema/index.js";
import { type Call, Connection, segment } from "./connection.js";
import { type Cluster, namespaceOf } from "./credentials.js";
import { type WatchEvent, watchFrom } from "./watch.js";

export interface ClientOptions<Version extends string = string> {
  /** Default: the storage version. */
  version?: Version;
  /** For calls that name none. Default: that of the kubeconfig's context, or `default`. */
  namespace?: string;
  /** Gets each warning that the server sends, such as `unknown field "spec.x"`. Default: `process.emitWarning`. */
  onWarning?: (warning: string) => void;
}

export interface CallOptions {
  /** Ignored for a cluster-scoped kind. */
  namespace?: string;
  signal?: AbortSignal;
}

export interface WriteOptions extends CallOptions {
  dryRun?: boolean;
  fieldManager?: string;
  fieldValidation?: "Warn" | "Strict" | "Ignore";
}

interface Filter extends CallOptions {
  allNamespaces?: boolean;
  labelSelector?: string;
  fieldSelector?: string;
}

export interface ListOptions extends Filter {
  limit?: number;
  /** `metadata.continue` of the page before. */
  continue?: string;
}

export interface WatchOptions extends Filter {
  /** Left out, the watch begins with an `ADDED` event for each object that exists. */
  resourceVersion?: string;
}

/** Calls for one kind. Each throws an `ApiError` when the server refuses. */
export interface Client<Resource, Written, List> {
  get(name: string, options?: CallOptions): Promise<Resource>;
  list(options?: ListOptions): Promise<List>;
  /** Ends when `signal` aborts or the loop is left. Throws a 410 once its place in the history has expired. */
  watch(options?: WatchOptions): AsyncGenerator<WatchEvent<Resource>, void>;
  create(object: Written, options?: WriteOptions): Promise<Resource>;
  /** Needs the `metadata.resourceVersion` that was read: a stale one is a 409. */
  replace(object: Written, options?: WriteOptions): Promise<Resource>;
  /** Like `replace`, for the status subresource. */
  updateStatus(object: Written, options?: WriteOptions): Promise<Resource>;
  delete(name: string, options?: CallOptions): Promise<void>;
  /** The collection's path, for client-node's `makeInformer` and `Watch`. */
  path(options?: Pick<Filter, "namespace" | "allNamespaces">): string;
}

type AnyObject = { metadata?: WriteMetadata };
type AnyList = { metadata: { resourceVersion?: string }; items: AnyObject[] };

/** A typed client for the objects of a `defineCrd` definition. */
export function createClient<
  Definition extends CrdDefinition,
  Version extends keyof Definition["versions"] & string = Definition["version"],
>(
  cluster: Cluster,
  definition: Definition,
  options: ClientOptions<Version> = {},
): Client<
  ReadOf<Definition, { version: Version }>,
  WriteOf<Definition, { version: Version }>,
  ListOf<Definition, { version: Version }>
> {
  const calls = new KindCalls(new Connection(cluster, options.onWarning), definition, options);
  const client: Client<AnyObject, AnyObject, AnyList> = {
    get: (name, call) => calls.byName("GET", name, call),
    list: (call) => calls.list(call),
    watch: (call) => calls.watch(call),
    create: (object, call) => calls.write("create", object, call),
    replace: (object, call) => calls.write("replace", object, call),
    updateStatus: (object, call) => calls.write("status", object, call),
    delete: async (name, call) => void (await calls.byName("DELETE", name, call)),
    path: (call) => calls.collectionPath(call),
  };
  // The server has checked what it returns against the schema from which the types derive.
  return client as never;
}

class KindCalls {
  private readonly version: string;
  private readonly hasStatus: boolean;

  constructor(
    private readonly connection: Connection,
    private readonly definition: CrdDefinition,
    private readonly options: ClientOptions,
  ) {
    if (definition?.["~crdbox"] !== "definition")
      throw new InputError("createClient needs a definition from defineCrd");
    this.version = options.version ?? definition.version;
    const version = getOwn(definition.versions, this.version);
    if (!version || version.served === false) {
      throw new InputError(`${definition.name} does not serve version "${this.version}"`);
    }
    this.hasStatus = !!version.subresources?.status;
  }

  collectionPath({ namespace, allNamespaces }: Filter = {}): string {
    const { group, plural, scope } = this.definition;
    const root = `/apis/${group}/${this.version}`;
    if (scope === "Cluster" || allNamespaces) return `${root}/${plural}`;
    const chosen = namespace ?? this.options.namespace ?? namespaceOf(this.connection.cluster);
    return `${root}/namespaces/${segment(chosen, "the namespace")}/${plural}`;
  }

  async byName(method: Call["method"], name: string, { namespace, signal }: CallOptions = {}): Promise<AnyObject> {
    const path = `${this.collectionPath({ namespace })}/${segment(name, `the name of the ${this.definition.kind}`)}`;
    return this.connection.send({ method, path, signal });
  }

  async list(options: ListOptions = {}): Promise<AnyList> {
    const call = this.selecting(options);
    return this.connection.send({
      ...call,
      query: { ...call.query, limit: options.limit, continue: options.continue },
    });
  }

  async *watch(options: WatchOptions = {}): AsyncGenerator<WatchEvent<AnyObject>, void> {
    try {
      let { resourceVersion } = options;
      // The server's own initial events are not in order of version, so a watch could not resume among them.
      if (!resourceVersion) {
        const { items, metadata } = await this.connection.send<AnyList>(this.selecting(options));
        for (const object of items) {
          options.signal?.throwIfAborted();
          yield { type: "ADDED", object };
        }
        resourceVersion = metadata.resourceVersion;
      }
      yield* watchFrom(this.connection, this.selecting(options), resourceVersion);
    } catch (error) {
      if (!options.signal?.aborted) throw error;
    }
  }

  async write(
    operation: "create" | "replace" | "status",
    body: AnyObject,
    options: WriteOptions = {},
  ): Promise<AnyObject> {
    const { kind, name } = this.definition;
    if (operation === "status" && !this.hasStatus) {
      throw new InputError(`${name} has no status subresource in ${this.version}: use replace`);
    }
    const {
      namespace = body.metadata?.namespace || undefined,
      dryRun,
      fieldManager,
      fieldValidation,
      signal,
    } = options;
    let path = this.collectionPath({ namespace });
    if (operation !== "create") path += `/${segment(body.metadata?.name, `metadata.name of the ${kind}`)}`;
    if (operation === "status") path += "/status";
    const method = operation === "create" ? "POST" : "PUT";
    const query = { dryRun: dryRun ? "All" : undefined, fieldManager, fieldValidation };
    return this.connection.send({ method, path, query, body, signal });
  }

  private selecting(selection: Filter): Call {
    const { labelSelector, fieldSelector, signal } = selection;
    const path = this.collectionPath(selection);
    return { method: "GET", path, query: { labelSelector, fieldSelector }, signal };
  }
}
