#!/usr/bin/env node
// Starts the bundled command line. Compiling it takes longer than checking an object, so where the package was built
// with this very Node, it starts from the bytecode that the build saved.
const { existsSync, readFileSync } = require("node:fs");
const { join } = require("node:path");
const { Script } = require("node:vm");

const bundle = join(__dirname, "bundle.js");
const bytecode = join(__dirname, `bundle-${process.version}-${process.platform}-${process.arch}.bytecode`);

function start(cachedData) {
  const source = `(function (module, exports, require) {${readFileSync(bundle, "utf8")}\n})`;
  const script = new Script(source, { filename: bundle, cachedData });
  script.runInThisContext()(module, {}, require);
  return script;
}

if (require.main !== module) {
  module.exports = { start, bytecode };
} else if (existsSync(bytecode)) {
  start(readFileSync(bytecode));
} else {
  // From version 22 on, Node can keep bytecode by itself.
  require("node:module").enableCompileCache?.();
  require(bundle);
}
