import { dirname, join, relative, resolve } from "node:path";
import { build, type Plugin } from "esbuild";
import { writePrebuiltCrds } from "./prebuilt-crds.js";

/** Every run of `validate` needs these. All other packages are loaded from node_modules when they are used. */
const BUNDLED_PACKAGES = ["commander", "js-yaml"];

/**
 * Puts the command line and all that `validate` needs into one file, because finding and loading a hundred
 * modules takes longer than checking an object. Other commands load their modules from the CommonJS build.
 */
export async function bundleCli(outfile: string): Promise<void> {
  const prebuiltCrds = writePrebuiltCrds(dirname(outfile));
  const boundaries: Plugin = {
    name: "boundaries",
    setup(bundler) {
      // Commander imports this for subcommands in other executables, of which we have none. It takes 4 ms to load.
      bundler.onResolve({ filter: /^node:child_process$/ }, ({ importer }) =>
        importer.includes("commander") ? { path: "child_process", namespace: "unused" } : undefined,
      );
      bundler.onLoad({ filter: /./, namespace: "unused" }, () => ({ contents: "module.exports = {};" }));
      bundler.onResolve({ filter: /^[^./]/ }, ({ path, kind }) =>
        kind === "entry-point" || BUNDLED_PACKAGES.includes(path) ? undefined : { path, external: true },
      );
      bundler.onResolve({ filter: /^\./ }, ({ path, kind, importer, resolveDir }) => {
        const isOtherCommand = /commands[\\/](?!validate\.ts)/.test(importer) && kind === "dynamic-import";
        if (!isOtherCommand) return undefined;
        const fromCli = relative(resolve("src/cli"), join(resolveDir, path)).replaceAll("\\", "/");
        return { path: `./${fromCli}`, external: true };
      });
      bundler.onLoad({ filter: /repository[\\/]builtin-crds\.ts$/ }, () => ({ contents: prebuiltCrds }));
    },
  };
  await build({
    entryPoints: ["src/cli/main.ts"],
    outfile,
    bundle: true,
    platform: "node",
    format: "cjs",
    target: "node20",
    supported: { "dynamic-import": false },
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 200,
    plugins: [boundaries],
  });
}
