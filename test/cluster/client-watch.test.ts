import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { KubeConfig } from "@kubernetes/client-node";
import { createClient } from "crdbox/client";
import { widgetCrd } from "../../src/client/widget.fixture.js";

const event = (type, resourceVersion) => `${JSON.stringify({ type, object: { metadata: { resourceVersion } } })}\n`;

/** A real server cannot be made to cut a watch at a chosen byte, so this one answers from a script. */
async function scriptedClient(context, replies) {
  const asked = [];
  const server = createServer((request, response) => {
    asked.push(new URL(request.url, "http://127.0.0.1").searchParams.get("resourceVersion"));
    replies.shift()(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  context.after(() => server.close().closeAllConnections());
  const kubeConfig = new KubeConfig();
  const cluster = { name: "scripted", server: `http://127.0.0.1:${server.address().port}`, skipTLSVerify: true };
  kubeConfig.loadFromClusterAndUser(cluster, { name: "nobody" });
  return { widgets: createClient(kubeConfig, widgetCrd), asked };
}

test("a watch resumes after an end or a cut, and throws once its version has expired", {
  timeout: 60_000,
}, async (context) => {
  const { widgets, asked } = await scriptedClient(context, [
    (response) => response.end(event("ADDED", "2") + event("BOOKMARK", "3")),
    (response) =>
      response.write(event("MODIFIED", "4") + event("DELETED", "5").slice(0, 20), () => response.socket.end()),
    (response) => response.end(`${event("DELETED", "5")}{"type":"ERROR","object":{"code":410,"reason":"Expired"}}\n`),
  ]);
  const seen = [];
  const follow = async () => {
    for await (const { type } of widgets.watch({ resourceVersion: "1" })) seen.push(type);
  };
  await assert.rejects(follow, { name: "ApiError", code: 410, reason: "Expired" });
  assert.deepEqual(seen, ["ADDED", "MODIFIED", "DELETED"]);
  assert.deepEqual(asked, ["1", "3", "4"]);
});

test("leaving the loop closes the connection", { timeout: 60_000 }, async (context) => {
  let closed: Promise<unknown> | undefined;
  const reply = (response) => {
    closed = once(response, "close");
    response.write(event("ADDED", "2"));
  };
  const { widgets, asked } = await scriptedClient(context, [reply]);
  for await (const _ of widgets.watch({ resourceVersion: "1" })) break;
  await closed;
  assert.deepEqual(asked, ["1"]);
});
