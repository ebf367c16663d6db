import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";

const servers: Server[] = [];

afterAll(() => {
  for (const server of servers) server.close().closeAllConnections();
});

/** By path: a status code, `"silent"`, a text, or a value to send as JSON. Other paths get a 404. */
export async function serving(replies: Record<string, unknown>): Promise<{ url: string; requests: string[] }> {
  const requests: string[] = [];
  const server = createServer((request, response) => {
    const [path = ""] = String(request.url).split("?");
    requests.push(`${request.method} ${path}`);
    const reply = replies[path] ?? 404;
    if (reply === "silent") return;
    response.writeHead(typeof reply === "number" ? reply : 200, { "content-type": "application/json" });
    response.end(typeof reply === "string" ? reply : JSON.stringify(reply));
  });
  servers.push(server);
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests };
}
