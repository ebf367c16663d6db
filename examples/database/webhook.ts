import { readFileSync } from "node:fs";
import { createServer, type Server } from "node:https";
import { join } from "node:path";
import { createConversionHandler } from "crdbox/crdgen";
import { databaseCrd } from "./database.js";

/** `folder` holds `tls.crt` and `tls.key`, as a mounted TLS Secret does. The caller makes the server listen. */
export function createWebhook(folder: string): Server {
  const [cert, key] = ["tls.crt", "tls.key"].map((name) => readFileSync(join(folder, name)));
  // Node closes an idle connection after 5 seconds, and a conversion fails if the API server reuses it just then.
  return createServer({ cert, key, keepAliveTimeout: 120_000 }, createConversionHandler(databaseCrd));
}
