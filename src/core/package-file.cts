// CommonJS in both builds, because ES modules and CommonJS have no common way to learn where they are.
const { resolve }: typeof import("node:path") = require("node:path");

/** This file is two folders deep as source, and three once built or bundled. */
const root = resolve(__dirname, __filename.endsWith(".cts") ? "../.." : "../../..");

/** The path of a file that ships in the package, such as `data/kubernetes/1.34.json.gz`. */
export = function packageFile(name: string): string {
  return resolve(root, name);
};
