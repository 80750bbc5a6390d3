/** Finds any of many strings in a text, in time logarithmic in how many of them start alike. */
import { groupBy } from '../model/collections.js';
import type { Range } from './ranges.js';

export const MIN_NEEDLE = 4;

interface Needle {
  text: string;
  /** The longest other needle that this one starts with. */
  shorter?: Needle;
}

interface Index {
  /** By a character's low byte. It spares most places in a text the look-up in `byPrefix`. */
  mayStart: Uint8Array;
  byPrefix: Map<number, Needle[]>;
}

const LOW_BYTE = 0xff;

function prefixAt(text: string, at: number): number {
  let prefix = 0;
  for (let index = at; index < at + MIN_NEEDLE; index++) {
    prefix = ((prefix << 7) ^ text.charCodeAt(index)) & 0x3fffffff;
  }
  return prefix;
}

const isWordCharacter = (character = '') => /[A-Za-z\d]/.test(character);

function inOrder(texts: readonly string[]): Needle[] {
  let previous: Needle | undefined;
  return texts.toSorted().map((text) => {
    let shorter = previous;
    while (shorter && !text.startsWith(shorter.text)) shorter = shorter.shorter;
    return (previous = { text, shorter });
  });
}

function indexOf(needles: readonly string[]): Index {
  const long = needles.filter(({ length }) => length >= MIN_NEEDLE);
  const mayStart = new Uint8Array(LOW_BYTE + 1);
  for (const needle of long) mayStart[needle.charCodeAt(0) & LOW_BYTE] = 1;
  const groups = groupBy(long, (needle) => prefixAt(needle, 0));
  const byPrefix = new Map(Array.from(groups, ([prefix, texts]) => [prefix, inOrder(texts)]));
  return { mayStart, byPrefix };
}

/** Every needle that the text starts with is the result, or a prefix of the result. */
function lastNotAfter(needles: readonly Needle[], text: string): Needle | undefined {
  let low = 0;
  let high = needles.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((needles[middle]?.text ?? '') <= text) low = middle + 1;
    else high = middle;
  }
  return needles[low - 1];
}

function sharedLength(a: string, b: string): number {
  if (b.startsWith(a)) return a.length;
  let length = 0;
  while (a.charCodeAt(length) === b.charCodeAt(length)) length++;
  return length;
}

export class Matcher {
  /** Each needle, and whether it counts only as a whole word. */
  private readonly needles = new Map<string, boolean>();
  private readonly tinyNeedles: string[] = [];
  private index: Index | undefined;

  /** No shorter text can hold a needle. */
  shortest = Infinity;

  add(needle: string, wholeWord: boolean): void {
    this.needles.set(needle, wholeWord && (this.needles.get(needle) ?? true));
    this.shortest = Math.min(this.shortest, needle.length);
    if (needle.length < MIN_NEEDLE) this.tinyNeedles.push(needle);
    this.index = undefined;
  }

  get isEmpty(): boolean {
    return this.needles.size === 0;
  }

  has(text: string): boolean {
    return this.needles.has(text);
  }

  rangesIn(text: string): Range[] {
    if (text.length < this.shortest) return [];
    if (this.needles.has(text)) return [[0, text.length]];
    const { mayStart, byPrefix } = (this.index ??= indexOf([...this.needles.keys()]));
    const ranges: Range[] = [];
    const counts = (needle: string, at: number) =>
      !this.needles.get(needle) ||
      !(isWordCharacter(text[at - 1]) || isWordCharacter(text[at + needle.length]));

    const last = text.length - Math.max(MIN_NEEDLE, this.shortest);
    for (let at = 0; at <= last; at++) {
      if (mayStart[text.charCodeAt(at) & LOW_BYTE] === 0) continue;
      const alike = byPrefix.get(prefixAt(text, at));
      if (!alike) continue;
      const rest = text.slice(at);
      let needle = lastNotAfter(alike, rest);
      const shared = needle ? sharedLength(needle.text, rest) : 0;
      while (needle && (needle.text.length > shared || !counts(needle.text, at)))
        needle = needle.shorter;
      if (needle) ranges.push([at, at + needle.text.length]);
    }
    for (const needle of this.tinyNeedles) {
      for (let at = -1; (at = text.indexOf(needle, at + 1)) !== -1;) {
        if (counts(needle, at)) ranges.push([at, at + needle.length]);
      }
    }
    return ranges;
  }
}
