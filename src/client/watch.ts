import type { IncomingMessage } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { ApiError } from "./api-error.js";
import type { Call, Connection } from "./connection.js";
import { parseJson } from "./wire.js";

const MIN_RECONNECT_INTERVAL_MS = 1000;

export interface WatchEvent<Resource> {
  type: "ADDED" | "MODIFIED" | "DELETED";
  object: Resource;
}

interface WireEvent {
  type: WatchEvent<unknown>["type"] | "BOOKMARK" | "ERROR";
  object: { code?: number; metadata?: { resourceVersion?: string } };
}

/** Follows a collection from a version on. Servers end every watch sooner or later; this one then resumes. */
export async function* watchFrom<Resource>(
  connection: Connection,
  call: Call,
  from: string | undefined,
): AsyncGenerator<WatchEvent<Resource>, void> {
  let resourceVersion = from;
  while (true) {
    const opened = Date.now();
    const query = { ...call.query, watch: true, allowWatchBookmarks: true, resourceVersion };
    for await (const line of linesOf(await connection.open({ ...call, query }))) {
      call.signal?.throwIfAborted();
      const { type, object } = parseJson(line) as WireEvent;
      if (type === "ERROR") throw new ApiError(object.code ?? 500, object);
      resourceVersion = object.metadata?.resourceVersion ?? resourceVersion;
      if (type !== "BOOKMARK") yield { type, object: object as Resource };
    }
    await sleep(Math.max(0, opened + MIN_RECONNECT_INTERVAL_MS - Date.now()), undefined, { signal: call.signal });
  }
}

/** Whole lines only: an event that was cut off comes again after the watch resumes. */
async function* linesOf(response: IncomingMessage): AsyncGenerator<string> {
  let pending = "";
  try {
    for await (const chunk of response.setEncoding("utf8")) {
      const lines = (pending + chunk).split("\n");
      pending = lines.pop() ?? "";
      yield* lines.filter((line) => line.trim());
    }
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ECONNRESET") throw error;
  }
}
