// The command line: `commands/` declares the flags of each command, and `reports/` prints its results.
export { run } from "./program.js";
