/* What differs between two versions of a written value or block, member by member. */
import { groupBy, memoize, unique } from '../../model/collections.js';
import type { Path } from '../../model/path.js';
import { loopOf, membersByName } from '../../source/locate.js';
import type { Entry } from '../../source/outline.js';
import { hclLexer } from '../../source/tokens.js';

/** The way to a member. Null stands for any item of a list, since positions shift. */
export type Steps = readonly (string | null)[];

/** One version of what differs, and its exact path in that version. */
export interface Written {
  entry: Entry;
  path: Path;
}

export interface Differing {
  at: Steps;
  before?: Written;
  after?: Written;
}

/** A list with more edited items than this counts as one edit. */
const MAX_EDITED_ITEMS = 6;
const COMPUTED_KEY =
  /[{,\n]\s*(?:\(|"[^"\n]*[$%]\{[^\n]*?"\s*[=:]|[\w-]+[.[(][^\s=:]*\s*=(?![=>]))/;

/** Whether the outline holds all that an entry says. It leaves out members with computed keys. */
export function isSpelledOut({ members, items, code }: Entry): boolean {
  return items !== undefined || (members !== undefined && !COMPUTED_KEY.test(code ?? ''));
}

/** The tokens that carry meaning: no comments, spacing or separators. */
function tokensOf(code: string): string {
  const next = hclLexer(code);
  const tokens: string[] = [];
  for (let token = next(); token.kind !== 'end'; token = next()) {
    if (token.kind !== 'newline' && !(token.kind === 'symbol' && token.text === ','))
      tokens.push(code.slice(token.start, token.end).replaceAll('\r', ''));
  }
  return tokens.join(' ');
}

/** Equal for two entries that differ only in how they are laid out. */
export const meaningOf: (entry: Entry) => string = memoize((entry: Entry) => {
  if (entry.code !== undefined) return tokensOf(entry.code);
  const over = loopOf(entry)?.over;
  const members = [...(over ? [over] : []), ...(entry.members ?? [])];
  return `{${members.map((member) => `${member.name}=${meaningOf(member)}`).join('\n')}}`;
});

const inside = ({ path }: Written, step: string | number, entry: Entry): Written => ({
  entry,
  path: [...path, step],
});

/** Those of `own` that `others` lacks. */
function unmatched(own: readonly Written[], others: readonly Written[]): Written[] {
  const spare = groupBy(others, ({ entry }) => meaningOf(entry));
  return own.filter(({ entry }) => !spare.get(meaningOf(entry))?.pop());
}

/** Two values are versions of one item in one place, and two objects with a member in common. */
function areVersions(old: Written, fresh: Written | undefined, isOnlyPair: boolean): boolean {
  if (!fresh) return false;
  if (!old.entry.members) return old.path.at(-1) === fresh.path.at(-1);
  if (isOnlyPair) return true;
  const shared = new Set(old.entry.members.map((it) => it.name + meaningOf(it)));
  return fresh.entry.members?.some((it) => shared.has(it.name + meaningOf(it))) ?? false;
}

function compareItems(old: Written[], fresh: Written[], at: Steps): Differing[] {
  if (old.length === 1 && fresh.length === 1) return compare(old[0], fresh[0], at);
  const [gone, come] = [unmatched(old, fresh), unmatched(fresh, old)];
  const arePaired =
    gone.length === come.length &&
    gone.every((item, index) => areVersions(item, come[index], gone.length === 1));
  if (arePaired) return gone.flatMap((item, index) => compare(item, come[index], at));
  return [...gone.map((before) => ({ at, before })), ...come.map((after) => ({ at, after }))];
}

export function compareMembers(before: Written, after: Written, at: Steps): Differing[] {
  const [old, fresh] = [membersByName(before.entry), membersByName(after.entry)];
  return unique([...fresh.keys(), ...old.keys()]).flatMap((name) => {
    const [was = [], is = []] = [old.get(name) as Entry[] | undefined, fresh.get(name)];
    const [first, second] = [was[0], is[0]];
    const isSingle = was.length <= 1 && is.length <= 1;
    if (isSingle && first?.code !== undefined && first.code === second?.code) return [];
    const versions = (parent: Written, entries: Entry[]) =>
      entries.map((entry, index) => ({ entry, path: [...parent.path, name, index] }));
    const isBlock = (first ?? second)?.code === undefined;
    if (isBlock || !isSingle) {
      const steps = isBlock ? [...at, name, null] : [...at, name];
      return compareItems(versions(before, was), versions(after, is), steps);
    }
    const [one, other] = [
      first && inside(before, name, first),
      second && inside(after, name, second),
    ];
    return compare(one, other, [...at, name]);
  });
}

function compareParts(before: Written, after: Written, at: Steps): Differing[] {
  const [old, fresh] = [before.entry, after.entry];
  const around = (entry: Entry) =>
    [...(entry.merged ?? []), loopOf(entry)?.over].map((it) => it && meaningOf(it)).join('\n');
  if (!isSpelledOut(old) || !isSpelledOut(fresh) || around(old) !== around(fresh)) return [];
  if (old.members && fresh.members) return compareMembers(before, after, at);
  if (!old.items || !fresh.items) return [];
  const found = compareItems(
    old.items.map((item, index) => inside(before, index, item)),
    fresh.items.map((item, index) => inside(after, index, item)),
    [...at, null],
  );
  return found.length > MAX_EDITED_ITEMS ? [] : found;
}

/** The smallest parts that differ. If no part does, as in a reordered list, the whole differs. */
export function compare(
  before: Written | undefined,
  after: Written | undefined,
  at: Steps,
): Differing[] {
  if (!before || !after) return [{ at, before, after }];
  const [old, fresh] = [before.entry, after.entry];
  const isBlock = old.code === undefined && fresh.code === undefined;
  if (!isBlock && old.code === fresh.code) return [];
  if (old.literal !== undefined && (fresh.literal ?? old.literal) !== old.literal)
    return [{ at, before, after }];
  const parts = compareParts(before, after, at);
  // `toset([…])` and `[…]` have the same items, and are different values.
  const opening = ({ code = '' }: Entry) => /^\w*/.exec(code)?.[0];
  if (parts.length > 0 && opening(old) === opening(fresh)) return parts;
  return meaningOf(old) === meaningOf(fresh) ? [] : [{ at, before, after }];
}
