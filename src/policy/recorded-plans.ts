/* The plans of a report as the record keeps them, in as much detail as there is room for. */
import { objectKey } from '../model/address.js';
import { groupBy, memoize, unique } from '../model/collections.js';
import { rootOf } from '../model/path.js';
import type { Change, Finding, PlanReview } from '../model/review.js';
import { CHANGE_KINDS } from '../model/vocabulary.js';
import { digestOfJoined } from './digest.js';
import { digestIn } from './line-format.js';
import { singlesIn, type RequiredApproval } from './lines.js';
import type { FormerApproval, RecordedChange, RecordedPlan } from './record.js';
import {
  differingPaths,
  digestsOf,
  recordedValuesOf,
  setsValues,
  textOf,
  unknownIn,
  valuesOf,
} from './recorded-values.js';

/** From the least to the most. */
const DETAILS = ['none', 'destructive', 'changes', 'values'] as const;
type Detail = (typeof DETAILS)[number];

/** About how many bytes each takes in the hidden line. */
const BYTES = { change: 12, approval: 10, value: 4 };
const MAX_FORMER = 3;
const MAX_PATHS = 5;

/** A change, or a finding without one that needs approval. */
export interface Subject {
  address: string;
  deposed: string;
  kind: string;
  change?: Change;
  approval?: RequiredApproval;
}

const isChange = (kind: string) => CHANGE_KINDS.some((known) => known === kind);

export const keyOf = ({ address, deposed, kind }: Pick<Subject, 'address' | 'deposed' | 'kind'>) =>
  `${isChange(kind) ? '' : kind}\n${objectKey({ address, deposed: deposed || undefined })}`;

/** Whether a plan's record would hold a change of this kind, if the plan had it. */
export function wouldHold(detail: string, kind: string): boolean {
  if (detail === 'destructive') return kind === 'replace' || kind === 'destroy';
  return detail !== 'none';
}

/** A read changes nothing, and comes and goes with what is known. */
export const changesOf = ({ changes }: PlanReview) => changes.filter(({ kind }) => kind !== 'read');

export const digestOfPlan = memoize((changes: readonly Change[]) => {
  const texts = changes.flatMap((change) =>
    change.kind === 'read'
      ? []
      : `${change.kind} ${objectKey(change)}${setsValues(change.kind) ? textOf(valuesOf(change)) : ''}`,
  );
  return digestOfJoined(texts.sort(), '\n\n').slice(0, 12);
});

export function subjectOf(approval: RequiredApproval): Subject {
  const { name = '', kind = '', change } = approval.topic ?? {};
  return { address: name, deposed: approval.deposed ?? '', kind, change, approval };
}

const byPlanIn = memoize((required: readonly RequiredApproval[]) =>
  groupBy(singlesIn(required), ({ topic }) => topic?.plan),
);

export function subjectsOf(plan: PlanReview, required: readonly RequiredApproval[]): Subject[] {
  const approvals = byPlanIn(required).get(plan.name) ?? [];
  const byChange = new Map(approvals.map((approval) => [approval.topic?.change, approval]));
  const changes = changesOf(plan).map((change): Subject => {
    const { address, deposed = '', kind } = change;
    return { address, deposed, kind, change, approval: byChange.get(change) };
  });
  return changes.concat(approvals.filter(({ topic }) => !topic?.change).map(subjectOf));
}

export const changesIn = memoize((plan: RecordedPlan) => groupBy(plan.changes, keyOf));

/** Enough of an approval's digest to recognise it in an explanation. */
export const startOf = (digest: string) => digest.slice(0, 8);
export const approvalOf = ({ approval }: Subject) =>
  approval ? startOf(digestIn(approval.line)) : '';

export function pathsSince({ change }: Subject, earlier: RecordedChange): string[] {
  const canTell = change !== undefined && earlier.values.length > 0;
  return canTell && change.kind === earlier.kind ? differingPaths(change, earlier) : [];
}

export const findingsOf = ({ source }: RequiredApproval): readonly Finding[] =>
  source && 'findings' in source ? source.findings : [];

/** Of the paths that differ, those that an approval rests on. All of them if it is not clear which. */
function boundAmong(paths: string[], approval: RequiredApproval): string[] {
  const own = findingsOf(approval).flatMap(({ path = [], diff = [] }) =>
    diff.map((entry) => entry.path).concat(path),
  );
  const roots = new Set(own.concat(approval.topic?.change?.forcedBy ?? []).map(rootOf));
  const bound = paths.filter((path) => roots.has(rootOf(path)));
  return bound.length > 0 ? bound : paths;
}

/** The approvals that a subject had before its present one, newest first. */
export function formerApprovals(subject: Subject, earlier?: RecordedChange): FormerApproval[] {
  if (!earlier || !subject.approval) return [];
  const present = approvalOf(subject);
  if (earlier.approval === present && earlier.former.length === 0) return [];
  const paths =
    earlier.approval === present ? [] : boundAmong(pathsSince(subject, earlier), subject.approval);
  // The keys in a path that the change no longer shows may have become secret.
  const shown = new Set(subject.change?.diff?.map(({ path }) => path));
  const safe = (path: string) => (shown.has(path) ? path : rootOf(path));
  const { approval, kind, rules } = earlier;
  return [{ approval, kind, rules, paths: [] }, ...earlier.former]
    .filter((former) => former.approval !== present && former.approval !== '')
    .map((former) => ({ ...former, paths: unique([...paths, ...former.paths.map(safe)]) }));
}

function recordedChange(subject: Subject, detail: Detail, earlier?: RecordedPlan): RecordedChange {
  const { address, deposed, kind, change, approval } = subject;
  const hasValues = change && detail === 'values' && (approval !== undefined || setsValues(kind));
  const former = formerApprovals(subject, earlier && changesIn(earlier).get(keyOf(subject))?.[0]);
  return {
    address,
    deposed,
    kind,
    unknown: change ? unknownIn(change) : [],
    rules: approval?.rules ?? [],
    former: former
      .slice(0, MAX_FORMER)
      .map((each) => ({ ...each, paths: each.paths.slice(0, MAX_PATHS) })),
    values: hasValues ? recordedValuesOf(change) : [],
    digests: change ? digestsOf(change) : [],
    approval: approvalOf(subject),
  };
}

/**
 * Returns a function that gives the plans in about that many bytes. Every plan gets one detail
 * before any gets the next, and the small ones go first.
 */
export function recordedPlans(
  plans: readonly PlanReview[],
  required: readonly RequiredApproval[],
  earlier: ReadonlyMap<string, RecordedPlan>,
): (bytes: number) => RecordedPlan[] {
  const all = plans.map((plan) => {
    const subjects = subjectsOf(plan, required);
    const count = subjects.filter(({ kind }) => wouldHold('destructive', kind)).length;
    const values = plan.changes.reduce((sum, { diff }) => sum + (diff?.length ?? 0), 0);
    const approvals = subjects.filter(({ approval }) => approval).length;
    const changes = subjects.length * BYTES.change + approvals * BYTES.approval;
    const costs = [0, count * BYTES.change, changes, changes + values * BYTES.value];
    return { plan, subjects, costOf: (step: number) => costs[step] ?? 0 };
  });
  return (bytes) => {
    const steps = new Map(all.map((each) => [each, 0]));
    let left = bytes;
    for (let step = 1; step < DETAILS.length; step++) {
      for (const each of all.toSorted((a, b) => a.costOf(step) - b.costOf(step))) {
        const more = each.costOf(step) - each.costOf(steps.get(each) ?? 0);
        if (more > left) continue;
        left -= more;
        steps.set(each, step);
      }
    }
    return [...steps].map(([{ plan, subjects }, step]) => {
      const { name } = plan;
      const detail = DETAILS[step] ?? 'none';
      const changes = subjects
        .filter(({ kind }) => wouldHold(detail, kind))
        .map((subject) =>
          detail === 'destructive' ? { ...subject, approval: undefined } : subject,
        )
        .map((subject) => recordedChange(subject, detail, earlier.get(name)));
      return { name, detail, isCarried: false, changes, digest: digestOfPlan(plan.changes) };
    });
  };
}
