/* The open lists of what a plan harms, by what it costs. */
import { groupBy } from '../../model/collections.js';
import { capitalized, sentences } from '../../model/prose.js';
import { FIXED_WORDS } from '../../model/vocabulary.js';
import { isUniform } from '../alike.js';
import type { Item, Section } from '../budget.js';
import {
  consequencesOf,
  lossOf,
  RANK,
  resultOf,
  type Destruction,
  type Row,
} from '../destruction-rows.js';
import { isSevere } from '../headline.js';
import { bullets } from '../markdown.js';
import { countBlocks } from '../names.js';
import {
  isRenamed,
  isRow,
  rankOf,
  TOPICS,
  type Entry,
  type FindingGroup,
  type Part,
  type Topic,
} from '../outline.js';
import {
  asShown,
  blocksOf,
  foldTail,
  inPlans,
  keysOf,
  NAMING,
  sampleNote,
  type Context,
} from './context.js';
import { findingItems, isFromUpgrade, warningItems } from './findings.js';
import { typeList } from './inventory.js';

/** With more rows than this, the lesser ones are only counted by type. */
const MAX_ROWS = 6;
const MAX_BLOCKS = 3;
const MAX_TYPES = 10;
const OPEN_FINDINGS = 8;
const GAPS = { data: undefined, downtime: 'down until rebuilt:', access: 'missing until rebuilt:' };
/** What loses data has more of its owners' names shown. */
const NAMES = { usual: 3, lost: 8, ofType: 3 };

function titleOf(topic: Topic, entries: readonly Entry[]): string {
  const rows = entries.filter(isRow).map(({ members }) => members[0]);
  const areAll = (kind: string) =>
    rows.length === entries.length && rows.every(({ change }) => change.kind === kind);
  const isGuess =
    rows.length === entries.length &&
    rows.every((row) => lossOf(row)?.loss?.startsWith('with any'));
  const isOnlyDisruptive = entries.every(
    (entry) => !isRow(entry) && entry[0].finding.rule === 'disruptive-update',
  );
  return {
    data: isGuess ? 'Data may be lost' : 'Data lost',
    grave: 'Needs a close look',
    downtime: isOnlyDisruptive ? 'Disruption' : 'Downtime',
    access: areAll('replace') ? 'Access is interrupted' : 'Access changes',
    deletes: areAll('replace')
      ? 'Replaced'
      : areAll('destroy')
        ? 'Destroyed'
        : 'Replaced or destroyed',
    defaults: entries.every((entry) => !isRow(entry) && isFromUpgrade(entry))
      ? 'Defaults that the upgrade changes'
      : 'Risky defaults',
    warnings: 'Worth a look',
    drift: 'Changed outside Terraform',
    moves: 'Moved to another root',
  }[topic];
}

function iconOf(topic: Topic, entries: readonly Entry[]): string {
  if (topic === 'moves') return '✅';
  const harms = entries.filter((entry) => (rankOf(entry) ?? RANK.helper) < RANK.helper);
  if ((topic === 'data' || topic === 'grave') && harms.some(isSevere)) return '🔴';
  return harms.length > 0 || entries.some(isSevere) ? '🟠' : '🟡';
}

const participleOf = ({ change }: Destruction) =>
  change.kind === 'destroy' ? 'destroyed' : 'replaced';

const namesEach = (members: Row['members']) =>
  members[0].rank < RANK.ordinary || countBlocks(members) <= MAX_BLOCKS;

function rowText(context: Context, row: Row, isBrief: boolean, title: string): string {
  const { members } = row;
  const [first] = members;
  const loss = lossOf(first);
  const isMany = members.some(({ change }) => change.address !== first.change.address);
  const names = blocksOf(
    context,
    members.map(asShown),
    namesEach(members) ? Infinity : MAX_BLOCKS,
    first.cost === 'data' ? NAMES.lost : NAMES.usual,
  );
  const result = isBrief ? (consequencesOf(first)[0]?.message ?? resultOf(first)) : resultOf(first);
  // With data loss, advice on the gap would not save the data. The last remedy is only to undo.
  const [remedy] = loss
    ? (loss.remedies?.slice(0, -1) ?? [])
    : consequencesOf(first).flatMap(({ remedies = [] }) => remedies);
  // Code to paste is in the fold. For a follower, the thing to mend is its root.
  const advice = (loss ?? !(remedy?.snippet ?? first.change.rootCause)) && remedy;
  const isFirst = first.change.order === 'create-first' ? ', with the new one created first' : '';
  const verb = `is ${participleOf(first)}${isFirst}`;
  const lost = result.startsWith(FIXED_WORDS.lost) && result.slice(FIXED_WORDS.lost.length);
  const subject = sentences(
    first.findings.some(({ level }) => level === 'block') && '⛔',
    names,
    inPlans(context, members, NAMING.loss),
  );
  if (result + isFirst === '' && title === capitalized(participleOf(first))) return subject;
  return sentences(
    // What follows is worded for one object.
    isMany && 'Each of',
    subject,
    context.medium.prose(lost ? `${verb}, and loses ${lost}` : sentences(`${verb}.`, result)),
    isRenamed(row)
      ? 'It looks like only a rename.'
      : !isBrief && advice && context.medium.prose(advice.text),
    !isUniform(members, resultOf) && sampleNote(context, first),
  );
}

/** "Replaced: `aws_iam_role` ×3 and …", or "The logs of …". The fold has each of them. */
function countedText(
  context: Context,
  rows: readonly Row[],
  follows: boolean,
  title: string,
): string {
  const leadOf = (one: Destruction) => {
    const { change, cost } = one;
    const loss = lossOf(one);
    const lost = /^with its (\w+)$/.exec(loss?.loss ?? '')?.[1];
    if (loss) return sentences(cost !== 'data' && 'lost:', `the ${lost ?? 'contents'} of`);
    if (change.order === 'create-first') return 'with the new one created first:';
    const gap = change.kind === 'replace' && cost ? GAPS[cost] : undefined;
    return gap ?? sentences(follows && 'also', `${participleOf(one)}:`);
  };
  const all = rows.flatMap(({ members }) => members);
  const parts = Array.from(groupBy(all, leadOf), ([lead, members]) => {
    const isLoss = lossOf(members[0]) !== undefined;
    const names = isLoss || members[0].cost === 'downtime' ? NAMES.ofType : 0;
    const types = typeList(members, isLoss ? Infinity : MAX_TYPES, names);
    return `${sentences(capitalized(lead) !== `${title}:` && capitalized(lead), types, inPlans(context, members, NAMING.brief))}.`;
  });
  return sentences(...parts);
}

function topicSection(
  context: Context,
  topic: Topic,
  entries: readonly Entry[],
  { isBrief, isFirst }: { isBrief: boolean; isFirst: boolean },
): Section {
  const { medium } = context;
  const title = titleOf(topic, entries);
  const heading = topic === 'deletes' && !isFirst ? `Also ${title.toLowerCase()}` : title;
  const rows = entries.filter(isRow);
  // The worst are never only counted, and a list's first row is told if it is more than ordinary.
  const isTold = (row: Row) => {
    const [first] = row.members;
    if (!isBrief || first.rank <= RANK.blocked) return true;
    return first.rank === RANK.loss && (!lossOf(first) || (row === rows[0] && topic !== 'access'));
  };
  const lesser = rows.filter((row) => !isTold(row));
  const itemsOf = (entry: Entry): Item[] => {
    if (!isRow(entry)) return findingItems(context, entry);
    if (isTold(entry))
      return [
        {
          render: () => rowText(context, entry, isBrief, title),
          weight: 0,
          shows: () => (namesEach(entry.members) ? keysOf(entry.members) : []),
        },
      ];
    return entry === lesser[0]
      ? [{ render: () => countedText(context, lesser, entry !== entries[0], title), weight: 0 }]
      : [];
  };
  // Only warnings may be folded, and they come last.
  const isWarning = (entry: Entry): entry is FindingGroup => rankOf(entry) === undefined;
  const harms = entries.filter((entry) => !isWarning(entry)).flatMap(itemsOf);
  const open = harms.length + OPEN_FINDINGS;
  return {
    items: [...harms, ...warningItems(context, entries.filter(isWarning))],
    wrap: (shown) =>
      `${iconOf(topic, entries)} ${medium.strong(heading)}\n${foldTail(medium, shown, open, bullets)}`,
    noun: ['finding'],
    share: topic === 'data' ? 0.3 : 0.06,
  };
}

export function costSections(context: Context, { topics, harms }: Part): Section[] {
  const isBrief = harms.filter(isRow).length > MAX_ROWS;
  const first = TOPICS.find((topic) => topics[topic].some(isRow));
  return TOPICS.map((topic) =>
    topicSection(context, topic, topics[topic], { isBrief, isFirst: topic === first }),
  );
}
