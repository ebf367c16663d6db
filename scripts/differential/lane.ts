import { isObject, type Json, jsonEqual, stringifyJson, valueAt } from "../../src/core/index.js";
import type { KubeVersion } from "../../src/index.js";
import { type ApiServer, startApiServer } from "../../src/server.js";
import { requesterFor } from "../support/control-plane.js";
import { type Outcome, Player } from "./player.js";
import { pathsIn } from "./requests.js";
import { omit, type Step } from "./sequences.js";
import type { InstalledCrd } from "./server.js";
import type { Tally } from "./tally.js";

/** How often a request is repeated to see whether the real server itself gives more than one answer. */
const ATTEMPTS = { refused: 80, stored: 3 };

export interface Disagreement {
  /** Up to the one that was answered differently. */
  steps: Step[];
  /** The earlier ones that both servers refused. */
  refused: Set<Step>;
  real: Outcome;
  ours: Outcome;
}

/** Plays sequences about one name, one after the other, on a real server and on an in-memory one. */
export class Lane {
  private memory: { server: ApiServer; requester: ReturnType<typeof requesterFor> } | undefined;

  constructor(
    private readonly crd: InstalledCrd,
    private readonly name: string,
  ) {}

  /** A disagreement counts only if it repeats: the order of `managedFields`, and with it some answers, depends on the clock. */
  async compare(steps: Step[], tally?: Tally): Promise<Disagreement | undefined> {
    let found = await this.playOnBoth(steps, tally);
    for (let attempt = 1; found && attempt < ATTEMPTS.stored; attempt++) found = await this.playOnBoth(steps);
    return found;
  }

  /** Drops steps, and then parts of their bodies, for as long as the servers still disagree. */
  async shrink(start: Disagreement, seconds: number): Promise<Disagreement> {
    const deadline = Date.now() + seconds * 1000;
    const effective = start.steps.filter((step) => !start.refused.has(step));
    let smallest = (await this.compare(effective)) ?? start;
    for (let passedOver = 0; Date.now() < deadline; ) {
      const steps = smallerThan(smallest.steps)[passedOver]?.();
      if (!steps) break;
      const found = (await this.playOnBoth(steps, undefined, 4)) && (await this.compare(steps));
      if (found) smallest = found;
      else passedOver++;
    }
    return smallest;
  }

  /** Leaves neither server with the object. */
  async reset(): Promise<void> {
    this.memory?.requester.close();
    await Promise.all([this.memory?.server.stop(), this.crd.forget(this.name)]);
    this.memory = undefined;
  }

  private async playOnBoth(
    steps: Step[],
    tally?: Tally,
    attempts = ATTEMPTS.refused,
  ): Promise<Disagreement | undefined> {
    const { crd, plane } = this.crd;
    if (!this.memory) {
      const server = await startApiServer({ crds: [crd], kubeVersion: plane.kubeVersion as KubeVersion });
      this.memory = { server, requester: requesterFor(server.url) };
    }
    const cluster = new Player(plane.request, this.crd, this.name);
    const memory = new Player(this.memory.requester.request, this.crd, this.name);
    let found: Disagreement | undefined;
    let isGone = true;
    const refused = new Set<Step>();
    for (const [index, step] of steps.entries()) {
      let [real, ours] = await Promise.all([cluster.play(step).catch(ifCrashedBy(step)), memory.play(step)]);
      if (!real) {
        isGone = false;
        break;
      }
      tally?.count([step.verb === "edit" ? "replace" : step.verb, step.subresource].join(" "), real.code < 300);
      // Which of several faults the server reports can depend on the order in which it walks a map.
      for (
        let attempt = 0;
        attempt < attempts && real.code >= 400 && real.code === ours.code && !jsonEqual(real, ours);
        attempt++
      )
        real = await cluster.play(step);
      isGone =
        step.verb === "delete" &&
        !step.query.dryRun &&
        isObject(real.body) &&
        (real.code === 404 || real.body.status === "Success");
      if (!jsonEqual(real, ours)) {
        found = { steps: steps.slice(0, index + 1), refused, real, ours };
        break;
      }
      if (real.code >= 400) refused.add(step);
    }
    if (found || !isGone) await this.reset();
    return found;
  }
}

/** A known difference: a real server drops the connection when a `test` meets a list that holds null. */
const ifCrashedBy =
  ({ body }: Step) =>
  (error: NodeJS.ErrnoException): undefined => {
    const hasTest = Array.isArray(body) && body.some((operation) => valueAt(operation, ["op"]) === "test");
    if (error.code !== "ECONNRESET" || !hasTest) throw error;
  };

function smallerThan(steps: Step[]): (() => Step[])[] {
  const fewer = steps.slice(0, -1).map((_, index) => () => steps.toSpliced(index, 1));
  const shorter = steps.flatMap((step, index) =>
    pathsIn(step.body ?? null)
      .filter(([top, inner]) => top !== "apiVersion" && top !== "kind" && !(step.verb === "jsonPatch" && inner))
      .map((path) => () => steps.with(index, { ...step, body: omit(step.body ?? null, path) })),
  );
  return [...fewer, ...shorter];
}

export function describeDisagreement({ steps, real, ours }: Disagreement): string {
  const sent = steps.map((step) => `  sent ${stringifyJson(step)}`);
  const whole = [`  server: ${stringifyJson(real)}`, `  crdbox: ${stringifyJson(ours)}`];
  return [...sent, ...(real.code === ours.code ? differences({ ...real }, { ...ours }, "") : whole)].join("\n");
}

function differences(real: Json | undefined, ours: Json | undefined, where: string): string[] {
  if (jsonEqual(real, ours)) return [];
  if (isObject(real) && isObject(ours))
    return Object.keys({ ...real, ...ours }).flatMap((key) => differences(real[key], ours[key], `${where}.${key}`));
  const only = (own: Json | undefined, other: Json | undefined) =>
    stringifyJson(
      Array.isArray(own) && Array.isArray(other)
        ? own.filter((item, index) => !jsonEqual(item, other[index]))
        : (own ?? null),
    );
  return [`  server's ${where}: ${only(real, ours)}`, `  crdbox's ${where}: ${only(ours, real)}`];
}
