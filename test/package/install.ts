import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export const REPOSITORY = resolve(import.meta.dirname, "../..");

export function run(cwd: string, command: string, ...args: string[]): string {
  return execFileSync(command, args, { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "pipe"] });
}

export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "crdbox-package-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A new project that has installed the packed package, as a user's would. */
export function projectWithPackage(...otherPackages: string[]): string {
  const project = scratchFolder();
  writeFileSync(join(project, "package.json"), '{ "private": true, "type": "module" }');
  const [{ filename }] = JSON.parse(
    run(REPOSITORY, "npm", "pack", "--json", "--ignore-scripts", "--pack-destination", project),
  );
  run(project, "npm", "install", "--prefer-offline", "--no-audit", `./${filename}`, ...otherPackages);
  return project;
}
