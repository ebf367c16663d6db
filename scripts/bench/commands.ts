import { appendFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stringifyYaml } from "../../src/yaml/index.js";
import { startControlPlane } from "../support/control-plane.js";
import { alternate, type Figure, median, milliseconds, runNode } from "./measure.js";
import { machineConfigNode } from "./objects.js";

const CRDBOX = "dist/cjs/cli/main.js";
const MEGABYTE = 1e6;

const timeOf = (args: string[]) => () => milliseconds(() => runNode(args));
const validate = (file: string) => [CRDBOX, "validate", "--feature-set", "TechPreviewNoUpgrade", file];
const nodesAsYaml = (count: number) =>
  Array.from({ length: count }, () => `---\n${stringifyYaml(machineConfigNode())}`).join("");

export function validateFigures(folder: string): Figure[] {
  const fileOf = (count: number) => {
    const file = join(folder, `nodes-${count}.yaml`);
    writeFileSync(file, nodesAsYaml(count));
    return file;
  };
  const [one, few, many] = [fileOf(1), fileOf(2000), fileOf(20_000)];
  const onlyParse = [
    "-e",
    'require("js-yaml").loadAll(require("node:fs").readFileSync(process.argv[1], "utf8"))',
    many,
  ];
  const figure = (
    work: string,
    baseline: string,
    target: number,
    rounds: number,
    ours: string[],
    theirs: string[],
  ) => ({
    work,
    baseline,
    target,
    unit: "ms",
    ...alternate(rounds, timeOf(ours), timeOf(theirs)),
  });
  return [
    figure("validate, 20,000 objects", "parsing them with js-yaml", 2, 7, validate(many), onlyParse),
    figure("validate, one object", "node -e 0", 2, 41, validate(one), ["-e", "0"]),
    figure("validate, 20,000 objects", "2,000 objects", 12, 5, validate(many), validate(few)),
  ];
}

export function memoryFigure(folder: string): Figure {
  const [stream, probe] = [join(folder, "stream.yaml"), join(folder, "peak.cjs")];
  do appendFileSync(stream, nodesAsYaml(5000));
  while (statSync(stream).size < 100 * MEGABYTE);
  // Linux carries maxRSS over from the parent process, but not the high-water mark in /proc.
  const peak = '/VmHWM:\\s*(\\d+)/.exec(require("node:fs").readFileSync("/proc/self/status", "utf8"))[1]';
  const kilobytes = process.platform === "linux" ? peak : "process.resourceUsage().maxRSS";
  writeFileSync(probe, `process.on("exit", () => console.error("\\n" + ${kilobytes}));`);
  const ours =
    (Number(
      runNode(["--require", probe, ...validate(stream)])
        .trim()
        .split("\n")
        .at(-1),
    ) *
      1024) /
    MEGABYTE;
  return { work: "peak memory, 100 MB stream", baseline: "the limit", unit: "MB", target: 1, ours, theirs: 300 };
}

export async function suiteFigure(openshiftApi: string): Promise<Figure> {
  const plane = await startControlPlane();
  try {
    const suites = [CRDBOX, "test", join(openshiftApi, "machineconfiguration")];
    const theirs = timeOf([...suites, "--cluster", plane.kubeconfig])();
    plane.stop();
    const ours = median(Array.from({ length: 7 }, timeOf([...suites, "--kube-version", plane.kubeVersion])));
    return {
      work: "test, machineconfiguration suites",
      baseline: "with --cluster",
      unit: "ms",
      target: 1 / 50,
      ours,
      theirs,
    };
  } finally {
    plane.stop();
  }
}
