import { workQueue } from "../examples/pool-status-controller/work-queue.js";

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

/** Each reconcile takes 100 ms, and the first `failures` of them fail. */
function queueOf(concurrency, failures = 0) {
  const [started, errors, stop, begin] = [[], [], new AbortController(), Date.now()];
  const reconcile = async (key) => {
    const turn = started.push(`${key} at ${Date.now() - begin}`);
    await new Promise((resolve) => setTimeout(resolve, 100));
    if (turn <= failures) throw new Error("no");
  };
  const add = workQueue(reconcile, { concurrency, signal: stop.signal, onError: (_, key) => errors.push(key) });
  return { add, started, errors, stop };
}

test("a key waits once, and is not worked on twice at the same time", async () => {
  const { add, started } = queueOf(2);
  for (const key of "aaabcc") add(key);
  await jest.runAllTimersAsync();
  expect(started).toEqual(["a at 0", "b at 0", "c at 100", "a at 100"]);
});

test("a failed key returns after a growing delay", async () => {
  const { add, started, errors } = queueOf(1, 3);
  add("a");
  await jest.runAllTimersAsync();
  expect([started, errors]).toEqual([
    ["a at 0", "a at 110", "a at 230", "a at 370"],
    ["a", "a", "a"],
  ]);
});

test("an abort drops what waits", async () => {
  const { add, started, stop } = queueOf(1, 9);
  for (const key of "abc") add(key);
  await jest.advanceTimersByTimeAsync(105);
  stop.abort();
  await jest.runAllTimersAsync();
  expect(started).toEqual(["a at 0", "b at 100"]);
});
