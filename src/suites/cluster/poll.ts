import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "../../core/index.js";

const TIMEOUT_SECONDS = 60;
const LONGEST_PAUSE_MS = 250;

/** Asks until the answer is yes. `goal` completes "waiting for". */
export async function pollUntil(goal: string, isReached: () => Promise<boolean>): Promise<void> {
  const deadline = Date.now() + TIMEOUT_SECONDS * 1000;
  for (let pause = 5; !(await isReached()); pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
    if (Date.now() > deadline) throw new InputError(`gave up after ${TIMEOUT_SECONDS} s of waiting for ${goal}`);
    await sleep(pause);
  }
}
