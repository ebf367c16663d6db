import { join } from "node:path";
import { type Figure, median, milliseconds, runNode } from "./measure.js";

const HTTP_ROUTE = "config/crd/experimental/gateway.networking.k8s.io_httproutes.yaml";

export function casesFigure(gatewayApi: string, folder: string): Figure {
  const command = ["dist/cjs/cli/main.js", "cases", join(gatewayApi, HTTP_ROUTE), "--out"];
  const times = [1, 2, 3].map((round) => milliseconds(() => runNode([...command, join(folder, `cases-${round}`)])));
  return {
    work: "cases, HTTPRoute",
    baseline: "the limit",
    unit: "s",
    target: 1,
    ours: median(times) / 1000,
    theirs: 60,
  };
}
