import { ASCII, type CharSet, type Pattern } from "./regex-syntax.js";

/** A place in the pattern. A `fork` leads on to all its targets without reading anything. */
interface Place {
  readonly id: number;
  readonly kind: "char" | "start" | "end" | "fork" | "match";
  readonly set: CharSet;
  readonly targets: Place[];
  lastVisit: number;
}

/** The pattern as a graph of places, with every counted repeat written out. */
class Nfa {
  readonly charSets = new Set<CharSet>();
  readonly entry: Place;
  private places = 0;
  private visit = 0;

  constructor(pattern: Pattern) {
    this.entry = this.build(pattern, this.place("match", []));
  }

  /** The places that wait for a character or for the end, starting from `pending`; true if a match is complete. */
  settle(pending: Place[], atStart: boolean, atEnd: boolean): Place[] | true {
    const visit = ++this.visit;
    const waiting: Place[] = [];
    for (let place = pending.pop(); place; place = pending.pop()) {
      if (place.lastVisit === visit) continue;
      place.lastVisit = visit;
      const { kind } = place;
      if (kind === "match") return true;
      if (kind === "char" || (kind === "end" && !atEnd)) waiting.push(place);
      else if (kind !== "start" || atStart) pending.push(...place.targets);
    }
    return waiting;
  }

  private place(kind: Place["kind"], targets: Place[], set = 0n): Place {
    return { id: this.places++, kind, set, targets, lastVisit: 0 };
  }

  private build(pattern: Pattern, next: Place): Place {
    switch (pattern.kind) {
      case "char":
        this.charSets.add(pattern.set);
        return this.place("char", [next], pattern.set);
      case "sequence":
        return pattern.items.reduceRight((rest, item) => this.build(item, rest), next);
      case "choice": {
        const branches = pattern.items.map((item) => this.build(item, next));
        return this.place("fork", branches);
      }
      case "repeat":
        return this.buildRepeat(pattern.item, pattern.min, pattern.max, next);
      default:
        return this.place(pattern.kind, [next]);
    }
  }

  private buildRepeat(item: Pattern, min: number, max: number, next: Place): Place {
    let entry = next;
    if (max === Infinity) {
      const loop = this.place("fork", [next]);
      entry = this.build(item, loop);
      loop.targets.push(entry);
      if (min === 0) return loop;
    } else {
      for (let count = min; count < max; count++) entry = this.place("fork", [this.build(item, entry), next]);
    }
    for (let count = max === Infinity ? 1 : 0; count < min; count++) entry = this.build(item, entry);
    return entry;
  }
}

/** Splits ASCII into classes of characters that the pattern cannot tell apart. */
function partition(charSets: Iterable<CharSet>): CharSet[] {
  const classes = [ASCII];
  for (const set of charSets) {
    classes.forEach((members, index) => {
      const inside = members & set;
      if (inside === 0n || inside === members) return;
      classes[index] = inside;
      classes.push(members ^ inside);
    });
  }
  return classes;
}

// A state is the offset of its row in the table, which is positive. These stand in its place.
const UNKNOWN = 0;
const MATCHED = -1;
const FAILED = -2;
const GAVE_UP = -3;

/** Bounds the memory of one pattern: table cells plus the places in all its states. */
const MAX_CELLS = 100_000;

/**
 * Says whether a pattern matches, with one table look-up for each character. States are worked out when a text first
 * reaches them, each in time proportional to the pattern.
 */
export class Dfa {
  private readonly nfa: Nfa;
  private readonly classes: CharSet[];
  /** The column of each character. Column 0 is never filled, and stands for a character not yet seen. */
  private readonly columns = new Uint8Array(128);
  /** The last column of a row is for the end of the text. */
  private readonly width: number;
  private table = new Int32Array(0);
  private readonly statesByKey = new Map<string, number>();
  private readonly placesByState = new Map<number, Place[]>();
  private cells = 0;
  private readonly initial: number;
  private readonly matchesEmptyText: boolean;

  constructor(pattern: Pattern) {
    this.nfa = new Nfa(pattern);
    this.classes = partition(this.nfa.charSets);
    this.width = this.classes.length + 2;
    this.initial = this.stateOf(this.nfa.settle([this.nfa.entry], true, false));
    this.matchesEmptyText = this.nfa.settle([this.nfa.entry], true, true) === true;
  }

  /** Undefined if the answer depends on a character beyond ASCII, or needs more states than may be kept. */
  test(text: string): boolean | undefined {
    if (text === "") return this.matchesEmptyText;
    const { columns } = this;
    let { table, initial: state } = this;
    for (let index = 0; index < text.length && state > 0; index++) {
      const code = text.charCodeAt(index);
      if (code > 127) return undefined;
      const next = table[state + (columns[code] as number)] as number;
      if (next !== UNKNOWN) state = next;
      else {
        state = this.advance(state, code);
        table = this.table;
      }
    }
    if (state > 0) state = table[state + this.width - 1] || this.finish(state);
    return state === GAVE_UP ? undefined : state === MATCHED;
  }

  private advance(state: number, code: number): number {
    const bit = 1n << BigInt(code);
    this.columns[code] ||= 1 + this.classes.findIndex((members) => members & bit);
    const cell = state + (this.columns[code] as number);
    const next = this.table[cell] || this.successor(state, bit);
    this.table[cell] = next;
    return next;
  }

  private successor(state: number, character: CharSet): number {
    // A match may begin at any character.
    const pending = [this.nfa.entry];
    for (const place of this.placesByState.get(state) ?? []) {
      if (place.set & character) pending.push(...place.targets);
    }
    return this.stateOf(this.nfa.settle(pending, false, false));
  }

  private finish(state: number): number {
    const waiting = this.placesByState.get(state) ?? [];
    const verdict = this.nfa.settle([...waiting], false, true) === true ? MATCHED : FAILED;
    this.table[state + this.width - 1] = verdict;
    return verdict;
  }

  private stateOf(places: Place[] | true): number {
    if (places === true) return MATCHED;
    if (places.length === 0) return FAILED;
    const ids = places.map((place) => place.id);
    const key = ids.sort().join();
    return this.statesByKey.get(key) ?? this.addState(key, places);
  }

  private addState(key: string, places: Place[]): number {
    if (this.cells > MAX_CELLS) return GAVE_UP;
    this.cells += this.width + places.length;
    const state = (this.statesByKey.size + 1) * this.width;
    this.statesByKey.set(key, state);
    this.placesByState.set(state, places);
    if (state >= this.table.length) {
      const grown = new Int32Array(4 * state);
      grown.set(this.table);
      this.table = grown;
    }
    return state;
  }
}
