import { readFileSync } from "node:fs";
import { generatedSources } from "../scripts/kubernetes-types/sources.js";

it.each(Object.entries(generatedSources()))("%s is up to date", (path, text) => {
  expect(readFileSync(path, "utf8")).toBe(text);
});
