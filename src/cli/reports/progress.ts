export interface Progress {
  /** Cheap enough to call for each item: `describe` runs only when its text is shown. */
  update(describe: () => string): void;
  /** Call it before writing to the same terminal, and at the end. */
  clear(): void;
}

interface ProgressStream {
  isTTY?: boolean;
  write(text: string): unknown;
}

const ERASE_LINE = "\r\u001b[K";
const TERMINAL = { firstMs: 1000, everyMs: 100 };
const LOG = { firstMs: 10_000, everyMs: 10_000 };

/** Progress on standard error, for long runs only: one line that is redrawn on a terminal, a line now and then in a log. */
export function createProgress(stream?: ProgressStream, now: () => number = Date.now): Progress {
  const start = now();
  let shownAt: number | undefined;
  let visible = false;
  // Opening standard error takes time that a short run need not spend.
  const target = () => stream ?? process.stderr;
  return {
    update(describe) {
      const time = now();
      if (time - start < TERMINAL.firstMs) return;
      const { isTTY } = target();
      const pace = isTTY ? TERMINAL : LOG;
      if (time < (shownAt === undefined ? start + pace.firstMs : shownAt + pace.everyMs)) return;
      shownAt = time;
      visible = isTTY === true;
      target().write(isTTY ? ERASE_LINE + describe() : `${describe()}\n`);
    },
    clear() {
      if (visible) target().write(ERASE_LINE);
      visible = false;
    },
  };
}
