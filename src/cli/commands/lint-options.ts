import { Option } from "commander";
import { repeatableOption } from "../options.js";

export function lintOption(): Option {
  return new Option("--lint", "also fail on what the server accepts and an author will regret");
}

export function skipLintOption(): Option {
  return repeatableOption(
    "--skip-lint <rule[:field]>",
    "lint, but without this rule, everywhere or from one field down",
  );
}
