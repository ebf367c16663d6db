import fastq from "fastq";

const FIRST_DELAY_MS = 10;
const LONGEST_DELAY_MS = 60_000;

export interface QueueOptions {
  concurrency: number;
  /** Drops the keys that wait. */
  signal: AbortSignal;
  onError(error: unknown, key: string): void;
}

/**
 * Gives a function that asks for a key to be reconciled. A key waits at most once, is never worked on twice at the
 * same time, and after a failure is tried again with a growing delay.
 */
export function workQueue(reconcile: (key: string) => Promise<void>, { concurrency, signal, onError }: QueueOptions) {
  const due = new Set<string>();
  const running = new Set<string>();
  const retries = new Map<string, { delayMs: number; timer: NodeJS.Timeout }>();
  const queue = fastq.promise(work, concurrency);

  function add(key: string): void {
    if (signal.aborted || due.has(key)) return;
    due.add(key);
    if (!running.has(key)) void queue.push(key);
  }

  async function work(key: string): Promise<void> {
    due.delete(key);
    running.add(key);
    clearTimeout(retries.get(key)?.timer);
    try {
      await reconcile(key);
      retries.delete(key);
    } catch (error) {
      if (!signal.aborted) retryLater(key, error);
    }
    running.delete(key);
    // It changed again while it was being worked on.
    if (due.delete(key)) add(key);
  }

  function retryLater(key: string, error: unknown): void {
    const last = retries.get(key);
    const delayMs = last ? Math.min(2 * last.delayMs, LONGEST_DELAY_MS) : FIRST_DELAY_MS;
    retries.set(key, { delayMs, timer: setTimeout(add, delayMs, key) });
    onError(error, key);
  }

  signal.addEventListener("abort", () => {
    queue.kill();
    for (const { timer } of retries.values()) clearTimeout(timer);
  });
  return add;
}
