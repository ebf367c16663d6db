import type { Command } from "commander";

export function registerPools(_program: Command): void {}
