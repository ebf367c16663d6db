import type { JsonObject } from "../core/index.js";
import type { ServerVersion } from "../validation/index.js";
import { builtInResources } from "./kinds/index.js";
import { Registry } from "./registry.js";
import type { ServedResource } from "./resource.js";
import { notFound, StatusError } from "./status.js";
import { keyOf, Store } from "./store.js";

/** Where an object is, or would be. */
export interface ObjectAddress {
  resource: ServedResource;
  namespace?: string;
  name?: string;
}

/** All the state of one server. */
export class Cluster {
  readonly store = new Store();
  readonly registry = new Registry();
  readonly namespaces: ServedResource;
  readonly definitions: ServedResource;
  private readonly tasks = new Map<string, () => void>();

  constructor(readonly version: ServerVersion) {
    for (const resource of builtInResources(version)) this.registry.add([resource], resource);
    this.namespaces = this.registry.find("v1", "namespaces") as ServedResource;
    this.definitions = this.registry.find("apiextensions.k8s.io/v1", "customresourcedefinitions") as ServedResource;
  }

  /** Leaves work for `settle`. A task is not added while one of its name waits. */
  enqueue(name: string, task: () => void): void {
    this.tasks.set(name, task);
  }

  /** Does what a cluster's controllers would do a moment after a write, so that the next request sees it. */
  settle(): void {
    for (const [name, task] of this.tasks) {
      this.tasks.delete(name);
      try {
        task();
      } catch (error) {
        // A controller's write can be refused like any other, and that is no fault of the request that led to it.
        if (!(error instanceof StatusError)) throw error;
      }
    }
  }
}

export function findObject(address: ObjectAddress): JsonObject | undefined {
  return address.resource.collection.objects.get(keyOf(address));
}

export function requireObject(address: ObjectAddress): JsonObject {
  const object = findObject(address);
  if (!object) throw notFound(address.resource, address.name ?? "");
  return object;
}
