// What a server tells about itself: its health and version, discovery, and OpenAPI.
import type { Cluster } from "../cluster.js";
import { acceptedTypes, type Call, JSON_TYPE } from "../http/call.js";
import { segmentsOf } from "../http/route.js";
import { notServed, refusal } from "../status.js";
import { aggregatedDiscovery, discoveryAt } from "./discovery.js";
import { EMPTY_OPENAPI_V2, openApiAt } from "./openapi.js";

const HEALTH_CHECKS = ["healthz", "livez", "readyz"];
const ROOT_PATHS = ["/api", "/apis", "/healthz", "/livez", "/openapi/v3", "/readyz", "/version"];
const AGGREGATED_TYPE = `${JSON_TYPE};g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList`;

/** Answers, if the path is that of a document. */
export function serveDocument(call: Call, cluster: Cluster): boolean {
  const send = senderFor(call, cluster);
  if (send && call.method !== "GET" && call.method !== "HEAD") {
    throw refusal(405, "MethodNotAllowed", "the server does not allow this method on the requested resource", {});
  }
  send?.();
  return send !== undefined;
}

function senderFor(call: Call, cluster: Cluster): (() => void) | undefined {
  const segments = segmentsOf(call);
  const path = segments.join("/");
  if (HEALTH_CHECKS.includes(path)) return () => call.sendText(200, "ok");
  if (path === "openapi/v2") return () => sendOpenApiV2(call);
  if ((path === "api" || path === "apis") && wantsAggregated(call)) {
    return () => call.sendJson(200, aggregatedDiscovery(cluster.registry, path), AGGREGATED_TYPE);
  }
  const document = documentAt(segments, call, cluster);
  return document && (() => call.sendJson(200, document));
}

function documentAt(segments: string[], call: Call, cluster: Cluster): object | undefined {
  const [root, next, ...rest] = segments;
  if (root === undefined) return { paths: ROOT_PATHS };
  if (root === "version" && !next) return versionOf(cluster);
  if (root === "openapi" && next === "v3") return openApiAt(rest.join("/"), cluster);
  return discoveryAt(segments.join("/"), cluster.registry, call.request.headers.host ?? "");
}

function wantsAggregated(call: Call): boolean {
  const offered = acceptedTypes(call).find(({ parameters: { as, v } }) => !as || v === "v2");
  return offered?.parameters.as === "APIGroupDiscoveryList";
}

function sendOpenApiV2(call: Call): void {
  if (!call.request.headers.accept?.includes("protobuf")) throw notServed("serve OpenAPI v2: use /openapi/v3");
  call.send(200, "application/com.github.proto-openapi.spec.v2.v1.0+protobuf", EMPTY_OPENAPI_V2);
}

/** Clients insist on every field, so those about a build of Kubernetes are there, and empty. */
function versionOf({ version }: Cluster): object {
  const [major, minor] = version.name.split(".");
  const build = { gitCommit: "", gitTreeState: "", buildDate: "", goVersion: "", compiler: "" };
  return {
    major,
    minor,
    gitVersion: `v${version.name}.0+crdbox`,
    ...build,
    platform: `${process.platform}/${process.arch}`,
  };
}
