import { type Cluster, requireObject } from "../cluster.js";
import { addressOf, deleteObject } from "../deletion.js";
import { listObjects, type Page } from "../listing.js";
import { metadataOf } from "../objects.js";
import { present } from "../resource.js";
import { detailsOf, versionTooLarge } from "../status.js";
import { writeObject } from "../writing.js";
import { parseObject, parsePatch, patchVerbOf } from "./body.js";
import type { Call } from "./call.js";
import { deleteOptions, listOptions, resourceVersionIn, writeOptions } from "./options.js";
import type { Route } from "./route.js";
import { View } from "./view.js";
import { Watch } from "./watch.js";

interface Context {
  call: Call;
  cluster: Cluster;
  route: Route;
  view: View;
  body: Buffer;
}

type Answer = [code: number, body: object];

/** Answers a request for objects. Throws a `StatusError` to refuse it. */
export async function serveRoute(call: Call, cluster: Cluster, route: Route, body: Buffer): Promise<void> {
  const view = new View(call, route.resource, route.subresource);
  if (route.verb === "watch")
    return new Watch(call, cluster, route, view, listOptions(call, true, cluster.version)).start();
  const handler = HANDLERS[route.verb] ?? write;
  try {
    await view.send(...(await handler({ call, cluster, route, view, body })));
  } finally {
    cluster.settle();
  }
}

const HANDLERS: Record<string, (context: Context) => Answer | Promise<Answer>> = {
  get,
  list,
  delete: deleteOne,
  deletecollection: deleteCollection,
};

function get({ call, cluster: { store }, route, view }: Context): Answer {
  const wanted = resourceVersionIn(call.query) ?? 0;
  if (wanted > store.revision) throw versionTooLarge(wanted, store.revision);
  return [200, view.object(present(route.resource, requireObject(route), route.subresource))];
}

function list(context: Context): Answer {
  return pageAnswer(context, pageFor(context));
}

function pageFor({ call, cluster, route }: Context): Page {
  return listObjects(cluster, route, listOptions(call, false, cluster.version));
}

function pageAnswer({ route, view }: Context, { stored, metadata }: Page): Answer {
  return [
    200,
    view.list(
      stored.map((object) => present(route.resource, object)),
      metadata,
    ),
  ];
}

async function write({ call, cluster, route, view, body }: Context): Promise<Answer> {
  const { resource, subresource } = route;
  const verb = route.verb === "create" || route.verb === "update" ? route.verb : patchVerbOf(call, resource);
  const options = writeOptions(call, verb, cluster.version);
  const { value, faults } = await (verb === "create" || verb === "update"
    ? parseObject(call, body, subresource === "scale" ? "Scale" : resource.kind)
    : parsePatch(verb, body));
  const text = verb === "jsonPatch" ? body.toString() : undefined;
  const warn = (message: string) => call.warn(message);
  const order = { ...options, subresource, body: value, text, parserFaults: faults, warn };
  const { object, created } = writeObject(cluster, route, order);
  return [created ? 201 : 200, view.object(object)];
}

async function deleteOptionsOf({ call, cluster, body }: Context) {
  const parsed = body.length > 0 ? await parseObject(call, body, "DeleteOptions") : undefined;
  return deleteOptions(call, parsed?.value, cluster.version);
}

async function deleteOne(context: Context): Promise<Answer> {
  const { cluster, route, view } = context;
  const { resource } = route;
  const options = await deleteOptionsOf(context);
  // What cannot be read in the request's version cannot be deleted in it.
  present(resource, requireObject(route));
  const { stored, isGone } = deleteObject(cluster, route, options);
  if (isGone && !resource.traits.returnsDeleted) {
    const details = { ...detailsOf(resource, route.name), uid: metadataOf(stored).uid };
    return [200, { kind: "Status", apiVersion: "v1", metadata: {}, status: "Success", details }];
  }
  return [!isGone && options.orphanDependents === false ? 202 : 200, view.object(present(resource, stored))];
}

/** The answer lists the objects as they were before. */
async function deleteCollection(context: Context): Promise<Answer> {
  const options = await deleteOptionsOf(context);
  const page = pageFor(context);
  const answer = pageAnswer(context, page);
  for (const object of page.stored) deleteObject(context.cluster, addressOf(context.route.resource, object), options);
  return answer;
}
