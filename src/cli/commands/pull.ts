import type { Command } from "commander";

export function registerPull(_program: Command): void {}
