import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

/** A real server cannot be made to fail at a chosen moment, so this one answers each request with the next reply. */
export async function scriptedServer(...replies) {
  const requests = [];
  const sockets = new Set();
  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, "http://127.0.0.1");
    const body = await text(request);
    const { method, headers } = request;
    requests.push({
      method,
      path: pathname,
      query: Object.fromEntries(searchParams),
      headers,
      body: body && JSON.parse(body),
    });
    (replies.length > 1 ? replies.shift() : replies[0])(response);
  });
  server.on("connection", (socket) => sockets.add(socket));
  const listen = (port) => once(server.listen(port, "127.0.0.1"), "listening");
  await listen(0);
  const { port } = server.address();
  const stop = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${port}`, requests, sockets, stop, restart: () => listen(port) };
}

export const json =
  (body, code = 200, headers = {}) =>
  (response) =>
    response.writeHead(code, headers).end(JSON.stringify(body));
export const refusal = (code, headers = {}, status = {}) => json({ code, message: "no", ...status }, code, headers);
export const reset = (response) => response.socket.resetAndDestroy();
export const silence = () => {};
