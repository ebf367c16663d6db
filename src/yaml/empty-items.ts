import { skipBlank } from "./source.js";

/** A line that ends in a dash, with only other indicators before it. */
const LAST_DASH = /^(?:[ ?:-]* )?-(?= *$| +#)/gm;
/** A noncharacter, like those in mask.ts. */
const PLACEHOLDER = "\uFDD3";
const FILLING = ` ${PLACEHOLDER}`;
const ANY_FILLING = new RegExp(` ?${PLACEHOLDER}`, "g");

/**
 * The offset after each dash that has no item. js-yaml reports no node for one, and takes the next dash for the same
 * list even if it is further out.
 */
export function findEmptyItems(text: string): number[] {
  const ends: number[] = [];
  for (let match = LAST_DASH.exec(text); match; match = LAST_DASH.exec(text)) {
    const end = LAST_DASH.lastIndex;
    const next = skipBlank(text, end);
    const nextColumn = next - text.lastIndexOf("\n", next - 1);
    if (next === text.length || nextColumn <= match[0].length) ends.push(end);
  }
  return ends;
}

/** A text in which each empty item has a placeholder for js-yaml to read. */
export class FilledText {
  readonly text: string;
  private readonly ends: number[];

  constructor(original: string) {
    this.ends = original.includes(PLACEHOLDER) ? [] : findEmptyItems(original);
    this.text = [0, ...this.ends].map((start, index) => original.slice(start, this.ends[index])).join(FILLING);
  }

  /** A placeholder becomes the empty scalar. A dash that proved to be part of a scalar loses its own. */
  originalScalar(scalar: string): string {
    return this.ends.length === 0 ? scalar : scalar.replace(ANY_FILLING, "");
  }

  /** A placeholder is at its dash. */
  originalOffset(offset: number): number {
    let passed = 0;
    for (let high = this.ends.length; passed < high; ) {
      const middle = (passed + high) >> 1;
      if ((this.ends[middle] as number) + middle * FILLING.length <= offset) passed = middle + 1;
      else high = middle;
    }
    return passed === 0 ? offset : Math.max(offset - passed * FILLING.length, (this.ends[passed - 1] as number) - 1);
  }
}
