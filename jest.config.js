export default {
  roots: ["src", "test"],
  testMatch: ["**/*.test.ts"],
  // With a cold cache, a test that reaches a dynamic import has to compile it first.
  testTimeout: 60_000,
  testPathIgnorePatterns: ["<rootDir>/test/(cluster|package)/"],
  transform: {
    "\\.c?ts$": [
      "@swc/jest",
      { jsc: { parser: { syntax: "typescript" }, target: "es2023" }, module: { type: "commonjs" } },
    ],
  },
  moduleFileExtensions: ["ts", "cts", "js", "cjs", "mjs", "json"],
  moduleNameMapper: {
    "^(\\.{1,2}/(?:[\\w./-]+/)?(?:load-[\\w-]+|package-file))\\.cjs$": "$1.cts",
    "^(\\.{1,2}/.*)\\.js$": "$1",
    "^crdbox$": "<rootDir>/src/index.ts",
    "^crdbox/machineconfiguration/v1$": "<rootDir>/src/machineconfiguration-v1.ts",
    "^crdbox/(\\w+)$": "<rootDir>/src/$1.ts",
  },
};
