import { setTimeout as sleep } from "node:timers/promises";

export function pause(ms: number, signal?: AbortSignal): Promise<void> {
  return sleep(ms, undefined, { signal });
}

/** Doubles with each attempt, and is spread at random, so that clients that failed together return one by one. */
export function backoffMs(attempt: number, firstMs: number, longestMs: number): number {
  return Math.min(firstMs * 2 ** attempt, longestMs) * (0.5 + Math.random() / 2);
}

/** Asks until the answer is yes, or the signal aborts. */
export async function pollUntil(isReached: () => Promise<boolean>, signal: AbortSignal): Promise<void> {
  for (let attempt = 0; !(await isReached()); attempt++) await pause(backoffMs(attempt, 10, 250), signal);
}
