import { spawnSync } from "node:child_process";

/** One line of the report. */
export interface Figure {
  work: string;
  baseline: string;
  /** The two measurements, in `unit`. */
  ours: number;
  theirs: number;
  unit: string;
  /** The highest `ours / theirs` that meets the target. */
  target: number;
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

export function milliseconds(action: () => unknown): number {
  const start = performance.now();
  action();
  return performance.now() - start;
}

/** Takes turns, so that a busy moment hits both sides alike, and gives each side's median. */
export function alternate(rounds: number, ours: () => number, theirs: () => number): { ours: number; theirs: number } {
  const pairs = Array.from({ length: rounds }, () => [ours(), theirs()] as const);
  return { ours: median(pairs.map(([time]) => time)), theirs: median(pairs.map(([, time]) => time)) };
}

/** Runs Node to its end, and gives what it wrote to standard error. */
export function runNode(args: string[]): string {
  // Reading extra certificates slows every start of Node, which would flatter the ratios.
  const { NODE_EXTRA_CA_CERTS, ...env } = process.env;
  const { status, stderr } = spawnSync(process.execPath, args, {
    env,
    stdio: ["ignore", "ignore", "pipe"],
    encoding: "utf8",
  });
  if (status !== 0) throw new Error(`node ${args.join(" ")} exited with ${status}\n${stderr}`);
  return stderr;
}
