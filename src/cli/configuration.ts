import type { Command, Option } from "commander";
import { findConfiguration, type Setting } from "../commands/index.js";
import { InputError, messageOf } from "../core/index.js";

/** A setting goes through its flag's own parser. */
function parsed({ name, value, location }: Setting, option: Option): unknown {
  if (typeof value === "boolean") return value;
  const texts = name === "kubeVersion" ? [value.join()] : value;
  try {
    return texts.reduce<unknown>((earlier, text) => option.parseArg?.(text, earlier) ?? text, undefined);
  } catch (error) {
    throw new InputError(`${name}: ${messageOf(error)}`, location);
  }
}

async function applyConfiguration(command: Command): Promise<void> {
  const file: string | false | undefined = command.opts().config ?? findConfiguration();
  if (!file) return;
  const { readSettings } = await import("../commands/configuration/index.js");
  for (const setting of readSettings(file, command.name())) {
    const { name, value } = setting;
    const option = command.options.find((each) => each.attributeName() === name);
    if (option && command.getOptionValueSource(name) !== "cli") {
      command.setOptionValueWithSource(name, parsed(setting, option), "config");
    } else if (name === "paths") command.setOptionValueWithSource("paths", value, "config");
  }
  const { paths, changed } = command.opts();
  if (paths && !changed && command.args.length === 0) command.processedArgs[0] = paths;
}

/** Lets the configuration file give a command the flags, and the optional paths, that its command line lacks. */
export function configurable(command: Command): Command {
  return command
    .option("--config <file>", "the configuration file (default: the nearest crdbox.config.yaml)")
    .option("--no-config", "read no configuration file")
    .hook("preAction", applyConfiguration);
}
