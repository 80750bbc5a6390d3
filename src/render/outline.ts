/* What a report has to say, grouped and ranked. Every output draws from this. */
import { objectKey } from '../model/address.js';
import { addTo, groupBy, memoize } from '../model/collections.js';
import { rootOf } from '../model/path.js';
import { quote } from '../model/prose.js';
import { isGated, type JudgedFinding, type PlanReport, type Report } from '../model/report.js';
import type { AttributeDiff, Change, Edit } from '../model/review.js';
import { isDestructionRule, RULE_TRAITS } from '../model/rules.js';
import { FIXED_WORDS, isDestructive, SEVERITIES, UNKNOWN } from '../model/vocabulary.js';
import {
  alike,
  byPlans,
  membersOf,
  memoizeByPlans,
  productionFirst,
  type InPlan,
  type Some,
} from './alike.js';
import { bySameObjects, causesOf, type Cause, type Effect } from './causes.js';
import { isRowRule, lossOf, RANK, resultOf, rowsOf, type Row } from './destruction-rows.js';
import { diffText, edits } from './diff-lines.js';
import { withRepeatsFolded } from './repeats.js';

export interface PlanFinding extends InPlan {
  finding: JudgedFinding;
  change?: Change;
}

/** Findings that say the same about several objects, in any plans. */
export type FindingGroup = Some<PlanFinding>;

export type Entry = Row | FindingGroup;

/** The open lists, in the order in which they are shown. */
export const TOPICS = [
  'data',
  'grave',
  'downtime',
  'access',
  'deletes',
  'defaults',
  'warnings',
  'drift',
  'moves',
] as const;
export type Topic = (typeof TOPICS)[number];

/** A cause, and the worst that it leads to. That is absent if it does no harm. */
export interface RankedCause {
  cause: Cause;
  harm?: Entry;
}

/** The pull request's own changes, or those that were already pending. */
export interface Part {
  /** The most harmful first. */
  causes: RankedCause[];
  topics: Record<Topic, Entry[]>;
  /** All that a reviewer has to weigh, the worst first. */
  harms: Entry[];
}

export interface Outline {
  own: Part;
  pending: Part;
  /** Every replacement and destroy, the worst first. */
  rows: Row[];
  /** What needs no approval although it is deleted, with prose on why. */
  routine: Map<Change, string>;
  renames: FindingGroup[];
  minorDefaults: FindingGroup[];
  minor: FindingGroup[];
}

const MAX_OPEN_DEFAULTS = 5;

/** Tells a routine helper from a new revision. */
export const isHelperIn = (routine: Outline['routine'], change: Change) =>
  routine.get(change)?.startsWith(FIXED_WORDS.helper) === true;

export const isRow = (entry: Entry): entry is Row => !Array.isArray(entry);
export const membersIn = (entry: Entry) => (isRow(entry) ? entry.members : entry);
const isPending = ({ change }: { change?: Change }) => change?.fromPullRequest === false;

/** What must be equal for findings to share a row. Where the code to paste is shown, that must be equal too. */
function shapeOf(one: PlanFinding): string {
  const { rule, severity, level, remedies = [], setAt, movesTo = '' } = one.finding;
  const { section } = RULE_TRAITS[rule];
  const code =
    section === 'renames' || rule === 'unsafe-move'
      ? remedies.map(({ snippet }) => snippet?.code).join()
      : '';
  return `${rule} ${severity} ${level} ${String(isPending(one))} ${setAt?.name ?? ''} ${movesTo} ${code}`;
}

export function wordingOf({ finding: { message, diff } }: PlanFinding): string {
  return diff ? `${message}\n${diffText(edits(diff))}` : message;
}

function importance([{ finding }]: FindingGroup): number {
  const { level, severity } = finding;
  if (level === 'block') return -2;
  return level === 'approve' ? -1 : SEVERITIES.indexOf(severity);
}

const changesIn = memoize(
  ({ changes }: PlanReport) => new Map(changes.map((change) => [objectKey(change), change])),
);

/** The findings that no row shows. Objects that are in other plans than the rest stand apart. */
function findingGroups(report: Report): FindingGroup[] {
  const findings = productionFirst(report).flatMap((plan) =>
    withRepeatsFolded(plan).flatMap((finding): PlanFinding | [] => {
      const { rule } = finding;
      if (isDestructionRule(rule) || RULE_TRAITS[rule].section === 'errors') return [];
      const change = changesIn(plan).get(objectKey(finding));
      return change && isDestructive(change.kind) && isRowRule(rule)
        ? []
        : { plan, finding, change };
    }),
  );
  return alike(report, findings, shapeOf, wordingOf)
    .flatMap((group) => byPlans(report, group, ({ finding }) => objectKey(finding)))
    .sort((a, b) => importance(a) - importance(b));
}

/** Of equal losses, a store's own data comes first. Then what hurts, and is not just a follower. */
function weightOf({ members: [first] }: Row): number {
  const isCopy = lossOf(first)?.loss !== 'with its data';
  const follows = first.change.rootCause !== undefined;
  return first.rank * 8 + Number(isCopy) * 4 + Number(follows) * 2 + Number(resultOf(first) === '');
}

/** Absent for a finding that only warns, and is not grave. */
export function rankOf(entry: Entry): number | undefined {
  if (isRow(entry)) return entry.members[0].rank;
  const [{ finding }] = entry;
  const { section } = RULE_TRAITS[finding.rule];
  const isGrave = section === 'grave' && (finding.severity === 'high' || isGated(finding));
  if (isGrave || section === 'outages') return RANK.grave;
  return isGated(finding) && section !== 'renames' ? RANK.gated : undefined;
}

const renamedIn = memoize(
  ({ findings }: PlanReport) =>
    new Set(
      findings
        .filter(({ rule, severity }) => rule === 'missing-moved-block' && severity === 'high')
        .map(objectKey),
    ),
);

/** Whether the suggested `moved` blocks do away with the entry. */
export const isRenamed = (entry: Entry) =>
  isRow(entry) &&
  entry.members.every(({ plan, change }) =>
    [change.rootCause ?? objectKey(change), ...(change.otherRoots ?? [])].every((root) =>
      renamedIn(plan).has(root),
    ),
  );

function isToldAsEdit({ plan, finding: { location } }: PlanFinding): boolean {
  const isThere = ({ kind, location: { file, line } }: Edit) =>
    kind === 'version' && file === location?.file && line === location.line;
  const index = plan.edits?.findIndex(isThere) ?? -1;
  return plan.changes.some(({ edits }) => edits?.includes(index));
}

function topicOf(group: FindingGroup): Topic | 'renames' | 'minor' {
  const { rule, severity } = group[0].finding;
  const { section, topic } = RULE_TRAITS[rule];
  if (section === 'renames') return section;
  if (rankOf(group) !== undefined) return topic ?? 'grave';
  if (rule === 'version-changed' && isToldAsEdit(group[0])) return 'minor';
  if (group[0].finding.movesTo !== undefined) return 'moves';
  if (section === 'defaults') return section;
  if (severity === 'low' || section === 'minor') return 'minor';
  return topic ?? (section === 'drift' ? section : 'warnings');
}

/** A finding counts only against a known edit, of the attribute that it is about. */
function isBehind({ kind, origin, entries }: Effect, harm: Entry): boolean {
  if (isRow(harm)) return isDestructive(kind);
  // What is created keeps its inventory, which the alert has no room for.
  if (!origin || kind === 'create') return false;
  const { path } = harm[0].finding;
  if (path === undefined || entries.length === 0 || origin.kind === 'version') return true;
  return entries.some((entry) => rootOf(entry.path) === rootOf(path));
}

/** Leaves out the attributes that an open finding already tells of, with their values. */
function withoutTold(causes: readonly Cause[], entries: readonly Entry[]): Cause[] {
  const findings = groupBy(
    entries.flatMap((entry) => (isRow(entry) ? [] : entry)),
    ({ change }) => change,
  );
  const untold = (effect: Effect): Effect | [] => {
    const own = effect.kind === 'in-place' && findings.get(effect.change);
    if (!own || (effect.origin && effect.origin.kind !== 'version')) return effect;
    const isTold = ({ path, before, undoesDrift }: AttributeDiff) =>
      own.some(({ finding }) =>
        undoesDrift
          ? rootOf(finding.path ?? '') === rootOf(path)
          : before !== undefined && finding.message.includes(quote(path)),
      );
    const rest = effect.entries.filter((entry) => !isTold(entry));
    return effect.origin || rest.length > 0 ? { ...effect, entries: rest } : [];
  };
  if (findings.size === 0) return [...causes];
  return causes
    .map((cause) => cause.flatMap(untold))
    .filter((cause): cause is Cause => cause.length > 0);
}

function ranked(
  causes: readonly Cause[],
  harms: readonly Entry[],
  routine: Outline['routine'],
): RankedCause[] {
  const positions = new Map<Change | undefined, number[]>();
  harms.forEach((harm, at) => {
    for (const { change } of membersIn(harm)) addTo(positions, change, at);
  });
  const worstOf = (cause: Cause) => {
    let worst = harms.length;
    for (const effect of cause)
      for (const at of positions.get(effect.change) ?? [])
        if (at < worst && harms[at] && isBehind(effect, harms[at])) worst = at;
    return worst;
  };
  const byHarm = groupBy(causes, worstOf);
  const isHelper = ({ change }: Effect) => isHelperIn(routine, change);
  const isResult = ({ origin, entries }: Effect) =>
    !origin && entries.length > 0 && entries.every(({ after }) => after === UNKNOWN);
  const harmless = groupBy(bySameObjects(byHarm.get(harms.length) ?? []), (cause) => {
    if (cause.every(isHelper) && cause[0].change.edits === undefined) return 'helpers';
    return cause.every(isResult) ? 'results' : 'edits';
  });
  // Beside an edit that says more, helpers are left to the fold.
  const kinds = harmless.has('edits')
    ? (['edits', 'results'] as const)
    : (['helpers', 'results'] as const);
  return [
    ...harms.flatMap((harm, at) => byHarm.get(at)?.map((cause) => ({ cause, harm })) ?? []),
    ...kinds.flatMap((kind) => harmless.get(kind)?.map((cause) => ({ cause })) ?? []),
  ];
}

export const outlineOf = memoizeByPlans((report: Report): Outline => {
  const weighed = memoize(weightOf);
  const rows = rowsOf(report).sort((a, b) => weighed(a) - weighed(b));
  const routine = new Map(
    rows.flatMap(({ members }) =>
      members[0].rank === RANK.routine
        ? members.map((one) => [one.change, resultOf(one)] as const)
        : [],
    ),
  );
  const groups = findingGroups(report);
  const folded = { renames: [], minorDefaults: [], minor: [] } as Omit<
    Outline,
    'own' | 'pending' | 'rows' | 'routine'
  >;

  const partOf = (pending: boolean): Part => {
    const isHere = (entry: Entry) => isPending(membersIn(entry)[0]) === pending;
    const topics = Object.fromEntries(
      TOPICS.map((topic) => [topic, [] as Entry[]]),
    ) as Part['topics'];
    const deleted = rows.filter((row) => isHere(row) && row.members[0].rank !== RANK.routine);
    for (const row of deleted) topics[row.members[0].cost ?? 'deletes'].push(row);
    for (const group of groups.filter(isHere)) {
      const [{ finding }] = group;
      const topic = topicOf(group);
      // What was already pending is mended by updating the branch, not by a `moved` block in it.
      if (topic === 'renames' && pending && !isGated(finding)) continue;
      const isLesser =
        finding.rule === 'risky-default' &&
        (finding.severity !== 'high' || topics.defaults.length >= MAX_OPEN_DEFAULTS);
      if (topic === 'renames' || topic === 'minor') folded[topic].push(group);
      else if (topic === 'defaults' && isLesser) folded.minorDefaults.push(group);
      else topics[topic].push(group);
    }
    const byRank = (a: Entry, b: Entry) => (rankOf(a) ?? RANK.helper) - (rankOf(b) ?? RANK.helper);
    for (const entries of Object.values(topics)) entries.sort(byRank);
    // Of equal ranks, the order of the topics decides.
    const harms = TOPICS.flatMap((topic) => topics[topic])
      .filter((entry) => rankOf(entry) !== undefined)
      .sort(byRank);
    const members = membersOf(report).filter((member) => isPending(member) === pending);
    return {
      topics,
      harms,
      causes: ranked(
        withoutTold(causesOf(report, members), Object.values(topics).flat()),
        harms,
        routine,
      ),
    };
  };
  return { own: partOf(false), pending: partOf(true), rows, routine, ...folded };
});
