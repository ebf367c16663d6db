import { chmodSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build, type Plugin, transformSync } from "esbuild";

/** Every run needs these. All other packages are loaded from node_modules when they are used. */
const BUNDLED_PACKAGES = ["commander", "js-yaml", "fastest-levenshtein"];

/** Commander imports this for subcommands in other executables, of which we have none. It brings Node's whole network stack. */
const withoutCommandersChildProcess: Plugin = {
  name: "without commander's child_process",
  setup(bundler) {
    bundler.onResolve({ filter: /^node:child_process$/ }, ({ importer }) =>
      importer.includes("commander") ? { path: "child_process", namespace: "unused" } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: "unused" }, () => ({ contents: "module.exports = {};" }));
  },
};

/**
 * Bundles the command line, because finding and loading hundreds of modules takes longer than checking an object.
 * Each dynamic import gets a chunk of its own, so a command loads only its own code.
 */
export async function bundleCli(outdir: string): Promise<void> {
  const { dependencies, peerDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
  const { outputFiles } = await build({
    entryPoints: ["src/cli/main.ts"],
    outdir,
    bundle: true,
    splitting: true,
    minify: true,
    platform: "node",
    format: "esm",
    external: Object.keys({ ...dependencies, ...peerDependencies }).filter((name) => !BUNDLED_PACKAGES.includes(name)),
    plugins: [withoutCommandersChildProcess],
    write: false,
  });
  mkdirSync(outdir, { recursive: true });
  for (const { path, text } of outputFiles) {
    // esbuild can split only ES modules, and Node starts CommonJS faster.
    const supported = { "dynamic-import": false };
    writeFileSync(path, transformSync(text, { format: "cjs", minify: true, supported, lineLimit: 200 }).code);
  }
  chmodSync(join(outdir, "main.js"), 0o755);
}
