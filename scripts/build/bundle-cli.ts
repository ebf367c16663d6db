import { chmodSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync, transformSync } from "esbuild";

/** Every run needs these. All other packages are loaded from node_modules when they are used. */
const BUNDLED_PACKAGES = ["commander", "js-yaml"];

/**
 * Bundles the command line, because finding and loading hundreds of modules takes longer than checking an object.
 * Each dynamic import gets a chunk of its own, so a command loads only its own code.
 */
export function bundleCli(outdir: string): void {
  const { dependencies, peerDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
  const { outputFiles } = buildSync({
    entryPoints: ["src/cli/main.ts"],
    outdir,
    bundle: true,
    splitting: true,
    platform: "node",
    format: "esm",
    external: Object.keys({ ...dependencies, ...peerDependencies }).filter((name) => !BUNDLED_PACKAGES.includes(name)),
    write: false,
  });
  mkdirSync(outdir, { recursive: true });
  for (const { path, text } of outputFiles) {
    // esbuild can split only ES modules, and Node starts CommonJS faster.
    const { code } = transformSync(text, {
      format: "cjs",
      target: "node20",
      supported: { "dynamic-import": false },
      minifyWhitespace: true,
      minifySyntax: true,
      lineLimit: 200,
    });
    writeFileSync(path, code);
  }
  chmodSync(join(outdir, "main.js"), 0o755);
}
