/*
 * The hidden last line of a review's comment: a record of what the comment showed. It is made from
 * the redacted review alone, and holds values only as short hashes of their display text.
 */
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import * as z from 'zod';
import { memoizeText, once } from '../model/collections.js';

const recordSchema = once(() => {
  const text = z.string();
  const texts = z.array(text);
  /** An approval that a change had earlier, and how the change has differed since. */
  const former = z.object({ approval: text, kind: text, rules: texts, paths: texts });
  /** A change, or a finding without one that needs approval. Its `kind` is then the rule. */
  const change = z.object({
    address: text,
    deposed: text,
    kind: text,
    /** A hash of all its values, then one of those that were known, if some were not. */
    digests: texts,
    /** A path for each unknown value. */
    unknown: texts,
    /** Each is a path, followed by hashes of its two sides. Empty if there was no room. */
    values: texts,
    /** The start of its approval's digest, and the rules behind that. Empty if it needs none, or for room. */
    approval: text,
    rules: texts,
    former: z.array(former),
  });
  const plan = z.object({
    name: text,
    digest: text,
    /** What `changes` has room for: `none`, the `destructive` ones, all `changes`, or their `values`. */
    detail: text,
    /** It is from an earlier run, and this comment did not show it. */
    isCarried: z.boolean(),
    changes: z.array(change),
  });
  const changedSince = z.object({
    plan: text,
    address: text,
    deposed: text,
    kind: text,
    was: text,
    paths: texts,
  });
  return z.object({
    /** In milliseconds, by the runner's clock. */
    writtenAt: z.number(),
    /** The commit that `plans` are of. */
    commit: text,
    /** The members of lines, as in member-lists.ts. */
    lists: texts,
    /** The position in `lists` of the approvals that the comment displayed, or -1. */
    shown: z.number(),
    plans: z.array(plan),
    /** Empty on the first push. */
    since: z.array(z.object({ commit: text, changes: z.array(changedSince), plans: texts })),
    /** The line that 1.0 or 1.1 remembered a push in, until a run has seen every plan. */
    seen: text,
    /** For each step that wrote the comment, tags of the objects in its unnamed plans. */
    unnamed: z.array(z.object({ run: text, step: text, tags: texts })),
  });
});

export type ReviewRecord = z.infer<ReturnType<typeof recordSchema>>;
export type RecordedPlan = ReviewRecord['plans'][number];
export type RecordedChange = RecordedPlan['changes'][number];
export type FormerApproval = RecordedChange['former'][number];

/** The number is the format's version. */
const HIDDEN_LINE = /^<!-- shown 1 ([A-Za-z\d+/=]+) -->$/;
const MAX_BYTES = 4_000_000;

export function hiddenLineOf(record: ReviewRecord): string {
  return `<!-- shown 1 ${deflateRawSync(JSON.stringify(record)).toString('base64')} -->`;
}

const recordOf = memoizeText((packed) => {
  try {
    const text = inflateRawSync(Buffer.from(packed, 'base64'), { maxOutputLength: MAX_BYTES });
    const value: unknown = JSON.parse(text.toString());
    // zod's copy has its keys in another order, and so would not be written as the same line.
    return recordSchema().safeParse(value).success ? (value as ReviewRecord) : undefined;
  } catch {
    return undefined;
  }
});

export function lastLineOf(body: string): string {
  const text = body.trimEnd();
  return text.slice(text.lastIndexOf('\n') + 1);
}

/** Only the last line is read, since text from a plan could imitate a record further up. */
export function recordIn(body = ''): ReviewRecord | undefined {
  const packed = HIDDEN_LINE.exec(lastLineOf(body))?.[1];
  return packed === undefined ? undefined : recordOf(packed);
}

/** The lists in a comment of this release or of 1.1. A line's digest proves its list, wherever it is. */
export function listsIn(body: string): string[] {
  return (body.match(/^<!-- (?:lists|shown) 1 .* -->/gm) ?? []).flatMap(
    (line) =>
      recordIn(line)?.lists ?? /^<!-- lists 1 ([\w+/. ]+) -->$/.exec(line)?.[1]?.split(' ') ?? [],
  );
}
