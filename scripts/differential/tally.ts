/** What a run has compared. Requests that are sent again, to shrink a disagreement or to see if the server varies, are not counted. */
export class Tally {
  crds = 0;
  refusedCrds = 0;
  disagreements = 0;
  private readonly byVerb = new Map<string, { sent: number; accepted: number }>();

  count(verb: string, isAccepted: boolean): void {
    const { sent, accepted } = this.byVerb.get(verb) ?? { sent: 0, accepted: 0 };
    this.byVerb.set(verb, { sent: sent + 1, accepted: accepted + Number(isAccepted) });
  }

  get requests(): number {
    return [...this.byVerb.values()].reduce((sum, { sent }) => sum + sent, 0);
  }

  summary(): string {
    return `${this.requests} requests on ${this.crds} CRDs (${this.refusedCrds} more were refused), ${this.disagreements} disagreements`;
  }

  table(): string {
    const row = (verb: string, ...counts: unknown[]) =>
      verb.padEnd(26) + counts.map((count) => String(count).padStart(10)).join("");
    const rows = [...this.byVerb].map(([verb, { sent, accepted }]) => row(verb, sent, accepted));
    return [row("", "sent", "accepted"), ...rows.sort()].join("\n");
  }
}
