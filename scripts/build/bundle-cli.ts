// Bundles the command line, because finding and loading hundreds of modules takes longer than checking an object.
import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { type BuildOptions, build, type Plugin, transformSync } from "esbuild";

/** Every run needs these. All other packages are loaded from node_modules when they are used. */
const BUNDLED_PACKAGES = ["commander", "js-yaml", "fastest-levenshtein"];
const AS_COMMONJS = { format: "cjs", minify: true, lineLimit: 200, supported: { "dynamic-import": false } } as const;

/** Commander imports this for subcommands in other executables, of which we have none. It is slow to load. */
const withoutChildProcess: Plugin = {
  name: "commander without child_process",
  setup(bundler) {
    bundler.onResolve({ filter: /^node:child_process$/ }, ({ importer }) =>
      importer.includes("commander") ? { path: "child_process", namespace: "unused" } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: "unused" }, () => ({ contents: "module.exports = {};" }));
  },
};

/** Leaves out the modules that commands other than `validate` load when they run, and lists them in `found`. */
function withoutOtherCommands(found: Record<string, string>): Plugin {
  return {
    name: "validate alone",
    setup(bundler) {
      bundler.onResolve({ filter: /^\./ }, ({ path, kind, importer, resolveDir }) => {
        if (kind !== "dynamic-import" || !/cli[\\/]commands[\\/](?!validate\.ts)/.test(importer)) return undefined;
        const source = join(resolveDir, path);
        const name = relative("src", source).replace(/\.js$/, "").replace(/[\\/]/g, "-");
        found[name] = source;
        return { path: `./${name}.js`, external: true };
      });
    },
  };
}

/** `main.js` holds the flags and all of `validate`, the command that runs most. The others share chunks beside it. */
export async function bundleCli(outdir: string): Promise<void> {
  const { dependencies, peerDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
  const external = Object.keys({ ...dependencies, ...peerDependencies }).filter(
    (name) => !BUNDLED_PACKAGES.includes(name),
  );
  const common: BuildOptions = { outdir, bundle: true, platform: "node", external };

  const entryPoints: Record<string, string> = {};
  const plugins = [withoutChildProcess, withoutOtherCommands(entryPoints)];
  await build({ ...common, ...AS_COMMONJS, entryPoints: ["src/cli/main.ts"], plugins });
  chmodSync(join(outdir, "main.js"), 0o755);

  // esbuild can split only ES modules, and Node starts CommonJS faster.
  const { outputFiles } = await build({
    ...common,
    entryPoints,
    splitting: true,
    format: "esm",
    minify: true,
    write: false,
  });
  for (const { path, text } of outputFiles) writeFileSync(path, transformSync(text, AS_COMMONJS).code);
}
