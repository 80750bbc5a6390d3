/* A cause in words: the edit, with its values and its line, and then what it does. */
import { addTo, groupBy, memoize, unique } from '../../model/collections.js';
import { capitalized, counted, listed, quote, sentences } from '../../model/prose.js';
import type { AttributeDiff, Change } from '../../model/review.js';
import { RULE_TRAITS } from '../../model/rules.js';
import { isDestructive, STATE_BLOCKS } from '../../model/vocabulary.js';
import { memoizeByPlans, type Some } from '../alike.js';
import { hasValues, rootOfCascade, type Cause, type Effect, type Origin } from '../causes.js';
import { reasonsOf } from '../change-groups.js';
import { RANK } from '../destruction-rows.js';
import { labelOf } from '../diff-lines.js';
import { bullets, link, urlOf } from '../markdown.js';
import { blockOf, countBlocks } from '../names.js';
import {
  isHelperIn,
  isRow,
  membersIn,
  outlineOf,
  rankOf,
  type Entry,
  type RankedCause,
} from '../outline.js';
import { placeOf } from '../places.js';
import {
  asShown,
  blocksOf,
  inPlans,
  nameCode,
  NAMING,
  placeLinks,
  shortCode,
  type Context,
} from './context.js';
import { inventoryOf } from './inventory.js';
import { clauseOf, itemsClause, type Clause, type Valued } from './values.js';

const VERBS: readonly [Change['kind'], string][] = [
  ['destroy', 'destroys'],
  ['replace', 'replaces'],
  ['unknown', 'takes an unknown action on'],
  ['in-place', 'updates'],
  ['create', 'creates'],
  ['forget', 'stops managing'],
  ['move', 'moves'],
  ['import', 'imports'],
];
const MAX_NAMED = 2;
const MAX_BLOCKS_EDITED = 3;
const MAX_ATTRIBUTES = 4;
/** The note on two values that differ only in spacing, line endings or letter case. */
const RESPELLED = /^only (?:spacing|letter case|line endings)/;

const GERUNDS = { change: 'changing', set: 'setting', add: 'adding', remove: 'removing' };
const EDIT_VERBS = { value: 'change', version: 'change', added: 'add', removed: 'remove' } as const;

const byKindIn = memoize((cause: readonly Effect[]) => groupBy(cause, ({ kind }) => kind));

const renamedCount = memoizeByPlans((report) => outlineOf(report).renames.flat().length);

const inTurn = (parts: readonly string[]) =>
  parts.length > 1 ? `${parts.slice(0, -1).join(', ')}, and ${parts.at(-1) ?? ''}` : parts.join();

/** Whether the edit is to the object's own block, so that naming both would say it twice. */
function isOwnBlock({ origin, change }: Effect): boolean {
  const block = blockOf(change.address);
  return (
    origin !== undefined &&
    (block === origin.name || block.endsWith(`.${origin.name}`)) &&
    origin.name.includes('.')
  );
}

/** By attribute. An edit's own values say enough. Without them, the attributes have to. */
const untoldIn = memoize(({ cause, harm }: RankedCause) => {
  const attributes = new Map<string, Some<Valued>>();
  for (const { plan, change, origin, entries } of cause) {
    if (origin && (origin.kind === 'version' ? harm : hasValues(origin))) continue;
    for (const entry of entries) addTo(attributes, labelOf(entry), { plan, change, entry });
  }
  return [...attributes];
});

/** A few objects by name, and many by their number. `worst` is named first. */
function objectsOf(
  context: Context,
  effects: Some<Effect>,
  harm?: Entry,
  namesWorst = false,
): string {
  const [{ kind, change }] = effects;
  const worst = harm && membersIn(harm)[0].change;
  // The list of costs gives the owners' names of what is deleted.
  const names = isDestructive(kind) || kind === 'in-place' ? 0 : undefined;
  const named = (some: readonly Effect[]) => blocksOf(context, some.map(asShown), MAX_NAMED, names);
  const lead = effects.filter((effect) => effect.change.address === worst?.address);
  if (
    kind === 'move' &&
    change.movedFrom &&
    effects.every((effect) => effect.change.address === change.address)
  )
    return `${shortCode(context, change.movedFrom)} to ${named(effects)}`;
  if (countBlocks(effects) <= MAX_NAMED)
    return named(
      lead.length > 0 && countBlocks(effects) > 1 ? unique([...lead, ...effects]) : effects,
    );
  const { size } = new Set(effects.map((effect) => effect.change));
  const roots = effects.filter((effect) => effect.change.rootCause === undefined);
  const isFollowerWorse =
    harm && worst?.rootCause !== undefined && (rankOf(harm) ?? RANK.ordinary) < RANK.ordinary;
  if (countBlocks(roots) === 1 && !isFollowerWorse)
    return `${named(roots)}, and with it ${counted(size - new Set(roots.map((it) => it.change)).size, 'more object')}`;
  if (namesWorst && lead.length > 0)
    return `${named(lead)} and ${counted(size - lead.length, 'more object')}`;
  const isOneType = effects.every((effect) => effect.change.type === change.type);
  return sentences(counted(size, 'object'), isOneType && `of type ${nameCode(change.type)}`);
}

/** "replaces `a`, and updates 13 objects". */
function effectsOf(
  context: Context,
  { cause, harm }: RankedCause,
  namesWorst: boolean,
  isNamed: boolean,
): string {
  // Beside other changes, helpers that hold nothing are only counted.
  const { routine } = outlineOf(context.report);
  const isHelper = ({ change }: Effect) => isHelperIn(routine, change);
  const helpers = harm || cause.every(isHelper) ? [] : cause.filter(isHelper);
  const byKind = byKindIn(helpers.length > 0 ? cause.filter((effect) => !isHelper(effect)) : cause);
  const worst = harm && membersIn(harm)[0].change;
  const phrases = VERBS.filter(([kind]) => byKind.has(kind))
    .sort(([a], [b]) => Number(b === worst?.kind) - Number(a === worst?.kind))
    .flatMap(([kind, verb], index) => {
      const effects = byKind.get(kind);
      if (!effects) return [];
      const isSaid =
        isNamed && effects.every(isOwnBlock) && countBlocks(effects) <= MAX_BLOCKS_EDITED;
      if (isSaid)
        return `${verb} ${effects.some(({ change }) => change.address !== effects[0].change.address) ? 'them' : 'it'}`;
      // Beside harm, what else an edit does is only counted.
      if (harm && index > 0 && (byKind.size > 2 || countBlocks(effects) > 1))
        return `${verb} ${counted(new Set(effects.map(({ change }) => change)).size, 'other')}`;
      return `${verb} ${objectsOf(context, effects, harm, namesWorst)}`;
    });
  if (helpers.length > 0)
    phrases.push(
      `touches ${counted(new Set(helpers.map((it) => it.change)).size, 'object that holds nothing', 'objects that hold nothing')}`,
    );
  const outcome = harm && !isRow(harm) ? [RULE_TRAITS[harm[0].finding.rule].phrase] : [];
  const last = sentences(phrases.pop(), inPlans(context, cause, NAMING.brief));
  return inTurn([...phrases, last, ...outcome]);
}

const asEntry = ({ name, before, after }: Origin): AttributeDiff => ({ path: name, before, after });

/** What the author did. Empty if only the plan's attributes are known. */
function editsOf(context: Context, cause: Cause): Clause[] {
  const [{ origin }] = cause;
  if (!origin) return [];
  const edited = Array.from(
    groupBy(cause, (effect) => effect.origin ?? origin),
    ([each, [effect]]) => ({ ...effect, origin: each, entry: asEntry(each) }),
  );
  const byName = [...groupBy(edited, (effect) => effect.origin.name).values()];
  const label = ([
    {
      origin: { kind, name, location },
    },
  ]: (typeof byName)[number]) => {
    // The file of a removed block may be gone.
    const linked = link(
      shortCode(context, name),
      kind === 'removed' ? undefined : urlOf(location, context.fileUrl),
    );
    if (kind === 'version') return `the version of ${linked}`;
    return kind !== 'value' && STATE_BLOCKS.has(name) ? `the ${linked} block` : linked;
  };
  if (hasValues(origin))
    return byName.flatMap((named) =>
      Array.from(
        groupBy(named, ({ origin: { isItem, after } }) => isItem && after === undefined).values(),
        (same) => (same[0].origin.isItem ? itemsClause : clauseOf)(context, label(same), same),
      ),
    );
  const names = byName.map((same, index) => (index < MAX_BLOCKS_EDITED ? label(same) : ''));
  return [{ verb: EDIT_VERBS[origin.kind], rest: listed(names, MAX_BLOCKS_EDITED) }];
}

/** Prose: what the edit alone would not lead a reader to expect. */
function remarksOf(context: Context, { cause, harm }: RankedCause, said: string): string {
  const deleted = cause.filter(({ kind }) => isDestructive(kind));
  const [first] = deleted;
  if (!first) return '';
  const respelled = deleted.find(
    ({ entries }) => entries.length > 0 && entries.every(({ note }) => RESPELLED.test(note ?? '')),
  );
  const note = respelled?.entries[0]?.note;
  const root = rootOfCascade(first);
  const isShared = deleted.every(
    (effect) => rootOfCascade(effect).explanations?.[0] === root.explanations?.[0],
  );
  // A destroy's first reason only says in Terraform's terms what the edit says.
  const isSaid = first.origin !== undefined && first.kind === 'destroy';
  const reasons = isShared ? reasonsOf(root).slice(Number(isSaid)) : [];
  const { routine } = outlineOf(context.report);
  const isTold = !harm && (!isHelperIn(routine, first.change) || deleted.length === cause.length);
  return sentences(
    note &&
      !said.includes(note) &&
      `In the value that forces ${quote(respelled.change.address)} to be replaced, ${note}.`,
    ...reasons,
    isTold && routine.get(first.change),
  );
}

/** Without links, the file and line are spelled out. */
function placesOf(context: Context, cause: Cause): string | undefined {
  const places = cause.flatMap(
    ({ origin, entries, change }) =>
      (origin ? origin.location : entries.length > 0 ? placeOf(change) : undefined) ?? [],
  );
  return !context.fileUrl && places.length > 0 ? `See ${placeLinks(context, places)}.` : undefined;
}

/** `namesWorst` ties a harmful edit to its worst object, which helps where there are several. */
export function causeText(context: Context, ranked: RankedCause, namesWorst: boolean): string {
  const { cause, harm } = ranked;
  const [{ origin }] = cause;
  const creates = byKindIn(cause).get('create') ?? [];
  // What a new block does is all there is to say of it.
  const isJustAdded = cause.every(
    (effect) =>
      effect.origin?.kind === 'added' &&
      (isOwnBlock(effect) || STATE_BLOCKS.has(effect.origin.name)),
  );
  // Where an edit has no values to show, those of the attribute that it names will do.
  const isAttribute =
    origin &&
    !hasValues(origin) &&
    cause.every(({ entries }) => entries.length === 1 && entries[0]?.path === origin.name);
  const edits = isJustAdded || isAttribute ? [] : editsOf(context, cause);
  const untold = untoldIn(ranked);
  const limit = origin && countBlocks(cause) > MAX_NAMED ? 1 : harm ? MAX_NAMED : MAX_ATTRIBUTES;
  const clauses = untold
    .slice(0, limit)
    .map(([label, same]) => clauseOf(context, nameCode(label), same));
  const others = untold.length - clauses.length;
  const isLead = edits.length === 0 && clauses.length + others === 1;
  const lead = (isLead ? clauses.splice(0) : edits).map(
    ({ verb, rest }) => `${GERUNDS[verb]} ${rest}`,
  );
  const effects = effectsOf(context, ranked, namesWorst, edits.length > 0);
  const told = clauses.map(({ verb, rest }) => `${verb}s ${rest}`);
  if (others > 0) told.push(`changes ${counted(others, 'more value')}`);
  const isList = !harm && told.length > MAX_NAMED;

  // What is only renamed is not new.
  const isRenamed = renamedCount(context.report) * 2 >= creates.length;
  const inventory = harm || isRenamed ? [] : inventoryOf(context, creates);
  const values = countBlocks(creates) === 1 ? inventory.pop() : undefined;
  const said = sentences(
    `${capitalized(sentences(listed(lead, MAX_ATTRIBUTES), effects))}.`,
    !isList && told.length > 0 && `That ${inTurn(told)}.`,
    values && `${creates.length === cause.length ? 'It' : 'The new one'} has ${values}.`,
  );
  const text = sentences(
    said,
    context.medium.prose(remarksOf(context, ranked, said)),
    placesOf(context, cause),
  );
  return [
    text,
    bullets([...(isList ? told.map((clause) => `${capitalized(clause)}.`) : []), ...inventory]),
  ]
    .filter(Boolean)
    .join('\n');
}
