// Writes the generated files of src/kubernetes/types from data/kubernetes.
import { writeFileSync } from "node:fs";
import { generatedSources } from "./sources.js";

for (const [path, text] of Object.entries(generatedSources())) {
  writeFileSync(new URL(`../../${path}`, import.meta.url), text);
  console.log(`wrote ${path}`);
}
