/*
 * Of the lines that feed a value, the one that the author most likely edited. In order: one that
 * the pull request changed, a changed version of the remote module around it, one that holds the
 * new value, the only one that can have made the difference, the last that all of it passes through.
 */
import type { Path } from '../../../model/path.js';
import type { ChangedLines } from '../../../source/changed-lines.js';
import { lastLineOf, type Entry } from '../../../source/outline.js';
import { mentionsOf } from '../../../source/references.js';
import type { Evidence, Fit } from './evidence.js';
import { feedsBehind, MAX_FEEDS, sharedWords, type Feed, type Reading } from './feeds.js';

export interface Question {
  feeds: readonly Feed[];
  evidence: Evidence;
  /** The name of the attribute or the resource, which an input tends to echo. */
  subject: string;
}

export interface Line {
  file: string;
  line: number;
  /** The argument, local or variable, then the members inside it. */
  name: Path;
}

export interface Answer {
  /** By the values alone. */
  likeliest?: Line;
  /** Set where several lines could be it. Gives the one that the pull request changed. */
  settle?: (changed: ChangedLines) => Line | undefined;
}

interface Candidate extends Reading, Line {
  entry: Entry;
  fit: Fit;
  likeness: number;
}

const FITS = { whole: 4, piece: 3, word: 2, excluded: 0 };
const DOUBTS = { part: 1, guess: 0 };

const isWrittenOut = ({ entry }: Candidate) => mentionsOf(entry).references.length === 0;
const toLine = ({ file, line, name }: Line): Line => ({ file, line, name });

function candidatesOf({ feeds, evidence, subject }: Question): Candidate[] {
  return feedsBehind(feeds).flatMap(({ feed, doubt }) => {
    const { entry, place, remark } = feed;
    if (!entry || !place) return [];
    if ((remark === 'lacks' || remark === 'unset') && !evidence.mayBeRemoval) return [];
    const likeness = sharedWords(subject, place.name.join('_'));
    // Any of a module's flags is `true` or `false`.
    const isChance =
      doubt === 'guess' && likeness === 0 && /^(?:true|false|\d)?$/.test(entry.literal ?? '');
    const fit = remark === 'unset' || isChance ? undefined : evidence.fitOf(entry, feed);
    return { feed, doubt, entry, ...place, line: entry.line, fit, likeness };
  });
}

function rankOf(candidate: Candidate): number {
  const { fit, doubt, likeness, entry, feed } = candidate;
  return [
    fit ? FITS[fit] : 1,
    doubt === 'guess' ? 0 : 1,
    Number(entry.literal !== undefined) + Number(isWrittenOut(candidate)),
    doubt ? DOUBTS[doubt] : 2,
    Number(feed.remark !== 'restates'),
    Math.min(likeness, 9),
  ].reduce((rank, digit) => rank * 10 + digit);
}

/** Of equally good guesses, none is taken. */
function best(candidates: readonly Candidate[]): Candidate | undefined {
  const ranks = candidates.map(rankOf);
  const top = Math.max(...ranks);
  const [first, ...rivals] = candidates.filter((_, index) => ranks[index] === top);
  const isElsewhere = ({ entry }: Candidate) => entry !== first?.entry;
  return first?.doubt === 'guess' && rivals.some(isElsewhere) ? undefined : first;
}

/** The one value that is left once those that cannot be it are put aside. */
function lastStanding(candidates: readonly Candidate[]): Candidate | undefined {
  const isValue = (it: Candidate) =>
    isWrittenOut(it) || (it.entry.members ?? it.entry.items) !== undefined;
  const standing = candidates.filter(
    (it) => !it.doubt && it.fit !== 'excluded' && !it.feed.remark && isValue(it),
  );
  return standing.every(({ entry }) => entry === standing[0]?.entry) ? standing[0] : undefined;
}

/** The last line that everything behind the value passes through. */
function lastShared(start: readonly Feed[], candidates: readonly Candidate[]) {
  const byFeed = new Map(candidates.map((it) => [it.feed, it]));
  const chain: Candidate[] = [];
  let feeds = start;
  for (let steps = 0; steps < MAX_FEEDS; steps++) {
    const [only, other] = feeds.filter(({ remark, doubt }) => remark !== 'unset' && !doubt);
    if (!only || other || only.isHidden) break;
    const candidate = byFeed.get(only);
    // What it holds did not change, so the edit is in an expression that uses it.
    if (candidate?.fit === 'excluded')
      return chain.findLast((it) => !mentionsOf(it.entry).forwards);
    if (candidate) chain.push(candidate);
    feeds = only.sources();
  }
  return chain.at(-1);
}

function isChanged({ file, line, name, entry, feed }: Candidate, changed: ChangedLines): boolean {
  return feed.remark === 'unset'
    ? changed.drops(file, line, lastLineOf(entry), String(name[0]))
    : changed.touches(file, line, lastLineOf(entry));
}

/**
 * The earlier question wins where the values decide. `lastResort` counts only if it was changed
 * and nothing else was.
 */
export function choose(questions: readonly Question[], lastResort: readonly Feed[]): Answer {
  const asked = questions.map((question) => ({ ...question, candidates: candidatesOf(question) }));
  let likeliest: Candidate | undefined;
  for (const { feeds, candidates } of asked) {
    likeliest ??=
      best(candidates.filter(({ fit }) => fit && fit !== 'excluded')) ??
      lastStanding(candidates) ??
      lastShared(feeds, candidates);
  }

  const all = asked.flatMap(({ candidates }) => candidates);
  const evidence = { fitOf: () => undefined, mayBeRemoval: false };
  const others = candidatesOf({ feeds: lastResort, evidence, subject: '' });
  const isRival = ({ file, line }: Line) => file !== likeliest?.file || line !== likeliest.line;
  function settle(changed: ChangedLines): Line | undefined {
    const edited = all.filter((it) => isChanged(it, changed));
    const found = edited.length > 0 ? best(edited) : others.find((it) => isChanged(it, changed));
    return found && toLine(found);
  }
  return {
    likeliest: likeliest && toLine(likeliest),
    settle: all.some(isRival) || others.length > 0 ? settle : undefined,
  };
}
