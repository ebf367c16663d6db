import { mkdirSync, mkdtempSync, readFileSync, realpathSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { watchSources } from "./watch.js";

const folder = realpathSync(mkdtempSync(join(tmpdir(), "crdbox-watch-")));
afterAll(() => rmSync(folder, { recursive: true }));

it("follows a module's imports, and misses no change, whenever and however it is saved", async () => {
  const [module, limit] = [join(folder, "api.ts"), join(folder, "shared/limit.ts")];
  mkdirSync(join(folder, "shared"));
  writeFileSync(module, 'import { limit } from "./shared/limit.js"; (');
  writeFileSync(limit, "first");

  const stop = new AbortController();
  const next = {
    first: () => void setTimeout(20).then(() => writeFileSync(limit, "after a run")),
    "after a run": async () => {
      writeFileSync(limit, "during a run");
      await setTimeout(200);
    },
    "during a run": () => {
      writeFileSync(`${limit}~`, "by renaming");
      renameSync(`${limit}~`, limit);
    },
    "by renaming": () => stop.abort(),
  };
  const seen = new Set();
  const generate = async () => {
    const text = readFileSync(limit, "utf8");
    seen.add(text);
    await next[text]();
  };
  await watchSources([module], { out: folder }, generate, stop.signal);
  expect([...seen]).toEqual(Object.keys(next));
});

it("cannot follow standard input", async () => {
  await expect(watchSources(["-"], { out: folder }, async () => {})).rejects.toThrow("--watch needs files");
});
