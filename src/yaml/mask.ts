/**
 * kubectl takes three things for text that js-yaml takes for syntax: the escape `\'`, and a `:` or a lone `-` just
 * before `,`, `]` or `}`. Each is hidden from js-yaml behind a noncharacter, which keeps every offset.
 */
const HIDDEN = /\\[\\']|(?<![\s"']):(?=[,\]}])|(?<=[\s,[])-(?=[,\]}])/g;
const MASKS: Record<string, string> = { "\\'": "\uFDD0'", ":": "\uFDD1", "-": "\uFDD2" };
const ANY_MASK = /[\uFDD0-\uFDD2]/g;

export function mask(text: string): string {
  return text.search(ANY_MASK) >= 0 ? text : text.replace(HIDDEN, (match) => MASKS[match] ?? match);
}

export function unmask(scalar: string, isDoubleQuoted: boolean): string {
  const originals = [isDoubleQuoted ? "" : "\\", ":", "-"];
  return scalar.replace(ANY_MASK, (character) => originals[character.charCodeAt(0) - 0xfdd0] ?? character);
}
