/* Findings as the items of a list, and the renames with their code to paste. */
import { batched, groupBy, unique } from '../../model/collections.js';
import { withoutIndexes } from '../../model/path.js';
import { counted, formatCount, quote, sentences } from '../../model/prose.js';
import { isGated } from '../../model/report.js';
import { FIXED_WORDS } from '../../model/vocabulary.js';
import { plansKey, plansOf } from '../alike.js';
import type { Item, Section } from '../budget.js';
import { diffLines } from '../diff-lines.js';
import { findingText, remedyText } from '../findings.js';
import { bullets, paragraphs } from '../markdown.js';
import { inBatches } from '../names.js';
import { outlineOf, wordingOf, type FindingGroup, type PlanFinding } from '../outline.js';
import { placeOf } from '../places.js';
import {
  blocksOf,
  countedNames,
  foldTail,
  inPlans,
  nameCode,
  NAMING,
  placeLink,
  sampleNote,
  setBy,
  shownKey,
  type Context,
  type Shown,
} from './context.js';

const RENAMES_PER_BLOCK = 25;
const OPEN_RENAMES = 4;
const MAX_BLOCKS = 3;
const BLOCKS_PER_FINDING = { gated: 20, full: 200 };
const MAX_WORDINGS = 20;
/** The end of a moved default's message, which repeats the edit. */
const UPGRADE = new RegExp(` ${FIXED_WORDS.defaultMoved} .*\\.$`);

const findingsOf = (group: readonly PlanFinding[]) => group.map(({ finding }) => finding);

/** An object counts as shown for its approval line only through a finding that needs approval. */
function itemOf(group: readonly PlanFinding[], render: () => string): Item {
  const shows = () =>
    group.flatMap(({ plan, finding }) => (isGated(finding) ? shownKey(plan, finding) : []));
  return { render, weight: group.length, shows };
}

export function shownIn(group: FindingGroup): Shown[] {
  return group.flatMap(({ finding: { address, ...rest }, change }) =>
    address === undefined ? [] : { subject: { ...rest, address }, change },
  );
}

function subjectOf(context: Context, group: FindingGroup, names?: number): string {
  const [{ finding }] = group;
  const objects = shownIn(group);
  const isWhole = isGated(finding) || context.full || context.namesAll;
  const { length } = unique(objects.map(({ subject }) => subject.address));
  const place = placeOf(finding);
  const named = blocksOf(
    context,
    objects,
    isWhole ? Infinity : MAX_BLOCKS,
    length > MAX_BLOCKS ? 0 : names,
  );
  const where = inPlans(context, group, isGated(finding) ? NAMING.loss : NAMING.finding);
  const subject = countedNames(length, named || (place ? placeLink(context, place) : ''), where);
  return sentences(finding.level === 'block' && '⛔', subject.replace(/^in /, 'In '));
}

/** The other members' own messages, for a finding that is gated and for the job summary. */
function otherWordings(context: Context, wordings: readonly FindingGroup[]): string {
  const { prose, fence } = context.medium;
  return paragraphs(
    wordings.flatMap((same) => {
      const { message, diff = [] } = same[0].finding;
      return [
        `${subjectOf(context, same)}: ${prose(message)}`,
        diff.length > 0 && fence('diff', diffLines(diff)),
      ];
    }),
  );
}

/** With `isNamed`, the objects are already named above the finding. */
function textOf(context: Context, group: FindingGroup, isNamed = false): string {
  const [first] = group;
  const { finding, change } = first;
  // Its message names both plans, and only its code keeps the object.
  if (finding.rule === 'unsafe-move')
    return paragraphs([
      context.medium.prose(finding.message),
      ...(finding.remedies ?? []).map((remedy) => remedyText(context.medium, remedy)),
    ]);
  const hasName =
    group.length === 1 && change?.name && finding.message.includes(quote(change.name));
  const subject = isNamed ? '' : subjectOf(context, group, hasName ? 0 : undefined);
  const [, ...wordings] = groupBy(group, wordingOf).values();
  const snippets = findingsOf(group).map(({ remedies = [] }) =>
    remedies.map(({ snippet }) => snippet?.code).join(),
  );
  const address = plansOf(group).length === group.length ? undefined : finding.address;
  const whose = sentences(
    finding.address && `for ${nameCode(finding.address)}`,
    inPlans(context, [first], NAMING.brief),
  );
  const isDefault = finding.rule === 'risky-default' && finding.effect !== undefined;
  const path = isDefault && nameCode(withoutIndexes(finding.path ?? ''));
  const lead = [path, subject].filter(Boolean).join(' of ');
  // A default's message repeats its path, and only its first remedy is worth a line.
  const shown = isDefault
    ? {
        ...finding,
        message: sentences(finding.effect, finding.remedies?.[0]?.text),
        remedies: [],
        diff: [],
      }
    : {
        ...finding,
        message: change?.edits ? finding.message.replace(UPGRADE, '') : finding.message,
      };
  return findingText(context.medium, shown, lead && `${lead}:`, {
    open: sentences(
      // The edit has been given once, with its line.
      (isDefault || change?.kind === 'create' || !change?.edits) &&
        setBy(context, findingsOf(group)),
      wordings.length > 0 && sampleNote(context, first, address),
    ),
    folded: paragraphs([
      !isDefault &&
        unique(snippets).length > 1 &&
        `This code is ${whose}. Adapt it for the others.`,
      (context.full || isGated(finding)) &&
        otherWordings(context, context.full ? wordings : wordings.slice(0, MAX_WORDINGS)),
    ]),
  });
}

export function findingItems(context: Context, group: FindingGroup): Item[] {
  const usual = context.full ? BLOCKS_PER_FINDING.full : Infinity;
  const size = isGated(group[0].finding) ? BLOCKS_PER_FINDING.gated : usual;
  return inBatches(group, size, ({ finding }) => finding.address ?? '').map((batch) =>
    itemOf(batch, () => textOf(context, batch)),
  );
}

export const isFromUpgrade = ([{ finding }]: FindingGroup) => UPGRADE.test(finding.message);

/** Warnings on the very same objects share one item, which names those once. */
export function warningItems(context: Context, groups: readonly FindingGroup[]): Item[] {
  const objectsOf = (group: FindingGroup) =>
    group[0].finding.address === undefined || group.length > BLOCKS_PER_FINDING.gated
      ? group
      : group.map(({ plan, finding }) => shownKey(plan, finding)).join();
  return [...groupBy(groups, objectsOf).values()].flatMap((same) => {
    if (same.length === 1) return findingItems(context, same[0]);
    return batched(same, MAX_WORDINGS).map((some) =>
      itemOf(
        some.flat(),
        () =>
          `${subjectOf(context, some[0])}:\n${bullets(some.map((group) => textOf(context, group, true)))}`,
      ),
    );
  });
}

function renameText(context: Context, batch: readonly FindingGroup[]): string {
  const { prose, fence, details } = context.medium;
  const remedies = batch.flatMap(([{ finding }]) => finding.remedies ?? []);
  const blocks = unique(remedies.flatMap(({ snippet }) => snippet?.code.trimEnd() ?? []));
  const messages = groupBy(batch.flat(), ({ finding }) => finding.message);
  const why = bullets(
    Array.from(messages, ([message, same]) => `${subjectOf(context, same, 0)}: ${prose(message)}`),
  );
  // The code names both addresses, so the reasons can be folded where there is code for each.
  const isCoded = batch.every(
    ([{ finding }]) =>
      finding.remedies?.some(({ snippet }) => snippet) &&
      finding.severity === 'high' &&
      !isGated(finding),
  );
  return paragraphs([
    !isCoded && why,
    unique(remedies.map(({ text }) => prose(text))).join(' '),
    blocks.length > 0 && fence('hcl', blocks.join('\n\n').split('\n')),
    isCoded &&
      details(
        batch.length > 1
          ? `Why these ${formatCount(batch.length)} look like renames`
          : 'Why it looks like a rename',
        why,
      ),
  ]);
}

export function findingSections(context: Context) {
  const { medium } = context;
  const outline = outlineOf(context.report);
  const folded = (groups: FindingGroup[], summary: string, noun: string): Section => ({
    items: warningItems(context, groups),
    wrap: (shown) => medium.details(summary, bullets(shown)),
    noun: [noun],
  });
  // The `moved` blocks for the same place and plans share a code block, so that one paste is enough.
  const together = groupBy(outline.renames, (group) =>
    [group[0].finding.rule, group[0].finding.remedies?.[0]?.text, plansKey(group)].join(),
  );
  const more = outline.own.topics.defaults.length > 0 ? 'more ' : '';
  return {
    renames: {
      items: [...together.values()]
        .flatMap((ofPlans) => batched(ofPlans, RENAMES_PER_BLOCK))
        .map((batch) => itemOf(batch.flat(), () => renameText(context, batch))),
      wrap: (shown) =>
        paragraphs([
          medium.heading(3, 'Avoid the destruction'),
          foldTail(medium, shown, OPEN_RENAMES, paragraphs),
        ]),
      noun: ['suggested rename'],
      share: 0.06,
    } satisfies Section,
    minorDefaults: folded(
      outline.minorDefaults,
      `${counted(outline.minorDefaults.length, `${more}setting`)} left to a default`,
      'lesser default',
    ),
    minor: folded(outline.minor, counted(outline.minor.length, 'minor finding'), 'minor finding'),
  };
}
