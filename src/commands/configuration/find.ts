import { existsSync } from "node:fs";
import { dirname, join } from "node:path";

export const CONFIGURATION_FILE = "crdbox.config.yaml";

/** The file in `folder` or the nearest folder above it, within its repository. */
export function findConfiguration(folder = process.cwd()): string | undefined {
  const file = join(folder, CONFIGURATION_FILE);
  if (existsSync(file)) return file;
  const isTop = dirname(folder) === folder || existsSync(join(folder, ".git"));
  return isTop ? undefined : findConfiguration(dirname(folder));
}
