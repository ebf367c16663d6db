import { type Command, Option } from "commander";
import type { RepositoryOptions } from "../../commands/validate/validate.js";
import {
  clusterProfileOption,
  crdOption,
  excludeOption,
  featureGatesOption,
  featureSetOption,
  kubeVersionOption,
  outputOption,
  repeatableOption,
} from "../options.js";
import type { ReportOptions } from "../reports/results.js";

const FIELD_VALIDATION = { strict: "Strict", warn: "Warn", ignore: "Ignore" } as const;

interface Flags extends Omit<RepositoryOptions, "fieldValidation">, Omit<ReportOptions, "name"> {
  fieldValidation: keyof typeof FIELD_VALIDATION;
}

function choice(flags: string, description: string, choices: readonly string[]): Option {
  return new Option(flags, description).choices(choices).default(choices[0]);
}

/** The server spells the modes `Warn`, and kubectl `warn`. */
function ignoringCase(option: Option): Option {
  const parse = option.parseArg;
  return option.argParser((value, earlier: string) => parse?.(value.toLowerCase(), earlier) ?? value);
}

export function registerValidate(program: Command): void {
  program
    .command("validate")
    .description("check custom resources as the API server would, as creates or as updates")
    .argument("[paths...]", "files, folders and globs, or - for standard input")
    .addOption(crdOption())
    .addOption(repeatableOption("--old <path>", "the objects as they were, to check changes as updates"))
    .addOption(new Option("--old-ref <git-ref>", "take the old objects from this commit").conflicts("old"))
    .addOption(excludeOption())
    .option("-n, --namespace <name>", 'the namespace of objects that name none (default: "default")')
    .option("--ignore-missing-schemas", "skip custom kinds that have no CRD")
    .addOption(
      ignoringCase(choice("--field-validation <mode>", "what an unknown field causes", Object.keys(FIELD_VALIDATION))),
    )
    .addOption(featureSetOption())
    .addOption(clusterProfileOption())
    .addOption(featureGatesOption())
    .addOption(kubeVersionOption())
    .addOption(outputOption(["text", "json", "junit", "sarif", "github"]))
    .option("--verbose", "list valid and skipped objects too")
    .action(async (paths: string[], flags: Flags) => {
      const { validateRepository } = await import("../../commands/validate/validate.js");
      const { reportResults } = await import("../reports/results.js");
      const results = validateRepository(paths, {
        ...flags,
        fieldValidation: FIELD_VALIDATION[flags.fieldValidation],
      });
      await reportResults(results, { ...flags, name: "crdbox validate" });
    });
}
