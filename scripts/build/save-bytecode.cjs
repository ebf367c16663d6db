// Runs the command line with this script's arguments, then saves all that V8 has compiled of it.
const { writeFileSync } = require("node:fs");
const { start, bytecode } = require(process.env.LAUNCHER);

const script = start();
process.once("exit", () => writeFileSync(bytecode, script.createCachedData()));
