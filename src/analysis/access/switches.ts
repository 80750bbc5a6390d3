/*
 * The switches, allow-lists and protections that a change opens or closes. Each side is read as open
 * or closed, so whatever one edit narrows, the reverse edit widens.
 */
import {
  ALLOW_LIST,
  OPEN_WHEN_EMPTY,
  OUTBOUND,
  REFUSAL,
  WEB_TYPES,
} from '../../knowledge/common/access.js';
import { DESCRIPTIVE } from '../../knowledge/common/entries.js';
import { ANNOTATIONS } from '../../knowledge/common/noise.js';
import {
  EMPTY_LIST,
  LISTED_EVERYONE,
  SWITCHES,
  type Effects,
  type Switch,
} from '../../knowledge/common/switches.js';
import { memoize, memoizeLatest, memoizeText } from '../../model/collections.js';
import { dottedPath, formatPath, ownName, type Path } from '../../model/path.js';
import type { ResourceChange } from '../../plan/plan.js';
import { child, hasMark, isEmpty, isZero, keysOf, textOf, valueAt } from '../../values/access.js';
import { touchedAttributes } from '../../values/changed.js';
import { differences, type Difference } from '../../values/diff.js';
import { isObject, type Json } from '../../values/json.js';
import { isMarked, sidesAt } from '../../values/sides.js';
import { classingOf } from '../classes.js';
import { readAllowList } from './allow-lists.js';
import { positionOf, refuses, snake } from './names.js';
import { detachedIn, protectionNamed } from './protections.js';

/** A switch or an allow-list that is open on one side of a change, and closed on the other. */
export interface Flip extends Effects {
  /** It may lead on into JSON text. */
  path: Path;
  opens: boolean;
  /** The texts that hold it open, raw. */
  values: string[];
  /** The old and the new position of a switch, raw. */
  positions?: [string, string];
}

const switchesNamed = memoizeText((name) => SWITCHES.filter((row) => row.name.test(snake(name))));
const isListName = memoizeText((name) => ALLOW_LIST.test(name) || OPEN_WHEN_EMPTY.test(name));
const setIn = (block: Json | undefined) =>
  keysOf(block).filter((name) => !isZero(child(block, name)));

/** Names such as `mode` and `enabled` are about access only on some types. */
function countsOn(change: ResourceChange, { kind }: Switch, path: Path): boolean {
  if (kind === undefined || kind === 'endpoint') return true;
  if (DESCRIPTIVE.test(change.type)) return false;
  if (kind === 'mode' || kind === 'verdict') return true;
  const isGate = ['grant', 'traffic', 'identity'].includes(classingOf(change).class ?? '');
  return isGate && (kind === 'preview' || (path.length === 1 && !refuses(change.before)));
}

/** Whether an allow-list or a default of deny, at any depth, keeps some callers out. */
function limitsCallers(block: Json | undefined): boolean {
  if (Array.isArray(block)) return block.some(limitsCallers);
  return keysOf(block).some((name) => {
    const value = child(block, name);
    if (name === 'default_action' && REFUSAL.test(positionOf(value))) return true;
    if (!isListName(name)) return limitsCallers(value);
    const { hasEntries, isOpen } = readAllowList(value, name, block);
    return hasEntries && !isOpen && OPEN_WHEN_EMPTY.test(name);
  });
}

function switchFlip(
  change: ResourceChange,
  path: Path,
  from: string,
  to: string,
): Flip | undefined {
  const moves = (a: RegExp, b: RegExp) => a.test(from) && b.test(to);
  const row = switchesNamed(ownName(path)).find(
    (it) => moves(it.open, it.closed) || moves(it.closed, it.open),
  );
  if (!row || !countsOn(change, row, path)) return undefined;
  const values = typeof valueAt(change.after, path) === 'string' ? [to] : [];
  const isLimited =
    row.kind === 'endpoint' && (WEB_TYPES.test(change.type) || limitsCallers(change.after));
  const severity = isLimited ? 'medium' : row.severity;
  return { ...row, severity, path, opens: row.open.test(to), values, positions: [from, to] };
}

function switched(change: ResourceChange, { path, before, after }: Difference): Flip | undefined {
  if (!isObject(before) || !isEmpty(after) || typeof path.at(-1) !== 'number')
    return switchFlip(change, path, positionOf(before), positionOf(after));
  // A choice may be written as a block: `action { count {} }` becomes `action { block {} }`.
  const choice = path.slice(0, -2);
  return switchFlip(change, choice, ownName(path), setIn(valueAt(change.after, choice)).join());
}

/** Whether no list in this block lets anyone in: it denies, is outbound or has no public endpoint. */
function letsNobodyIn(block: Json | undefined): boolean {
  const isClosedEndpoint = (name: string) =>
    switchesNamed(name).some(
      (it) => it.kind === 'endpoint' && it.closed.test(positionOf(child(block, name))),
    );
  return (
    refuses(block) ||
    OUTBOUND.test(textOf(child(block, 'direction')) ?? '') ||
    keysOf(block).some(isClosedEndpoint)
  );
}

/** The allow-list that a difference lies in. A block that comes or goes counts if it sets only that list. */
function listAround({ path, before, after }: Difference): Path | undefined {
  const set = isEmpty(before) || isEmpty(after) ? setIn(before ?? after) : [];
  const whole = set.length === 1 ? [...path, ...set] : path;
  const list = whole.slice(
    0,
    whole.findIndex((step) => typeof step === 'string' && isListName(step)) + 1,
  );
  return list.length === 0 || OUTBOUND.test(dottedPath(list)) ? undefined : list;
}

function listFlip(change: ResourceChange, path: Path): Flip | undefined {
  const name = ownName(path);
  const blocks = path.map((_, depth) => sidesAt(change, path.slice(0, depth)));
  // Among several blocks, one index may be two different blocks on the two sides.
  if (blocks.some(({ after }) => Array.isArray(after) && after.length > 1)) return undefined;
  const list = sidesAt(change, path);
  const before = readAllowList(list.before, name, blocks.at(-1)?.before);
  const after = readAllowList(list.after, name, blocks.at(-1)?.after);
  if (before.isOpen === after.isOpen || (!after.hasEntries && hasMark(list.afterUnknown)))
    return undefined;

  const [open, closed] = after.isOpen ? [after, before] : [before, after];
  if (blocks.some((block) => letsNobodyIn(after.isOpen ? block.after : block.before)))
    return undefined;
  const flip = { path, opens: after.isOpen, values: open.everyone };
  if (open.everyone.length === 0) return closed.hasEntries ? { ...flip, ...EMPTY_LIST } : undefined;
  // An unset list may have had everyone as its default, and a firewall's sources are judged by port.
  const wasSet = (list.before ?? null) !== null;
  return wasSet && ALLOW_LIST.test(name) ? { ...flip, ...LISTED_EVERYONE } : undefined;
}

const isAboutAccess = memoizeText(
  (name) => switchesNamed(name).length > 0 || isListName(name) || !!protectionNamed(name),
);

/** Whether an attribute is named like a switch, a list or a protection, or holds such a name or JSON. */
function mayHoldSwitch(name: string, value: Json | undefined): boolean {
  if (isEmpty(value) || ANNOTATIONS.has(name)) return false;
  if (isAboutAccess(name) || (typeof value === 'string' && /^\s*[[{]/.test(value))) return true;
  if (Array.isArray(value)) return value.some((item) => mayHoldSwitch(name, item));
  return isObject(value) && Object.keys(value).some((key) => mayHoldSwitch(key, value[key]));
}

/** The differences in some attributes. A sensitive block is read, but a sensitive map or text is not. */
function editsIn(change: ResourceChange, names: string[]): Difference[] {
  const only = (values: Json) =>
    Object.fromEntries(names.map((name) => [name, child(values, name)]));
  const [before, after, afterUnknown] = [
    only(change.before),
    only(change.after),
    only(change.afterUnknown),
  ];
  const isHidden = (step: string | number, depth: number, path: Path) =>
    typeof step === 'string' &&
    (ANNOTATIONS.has(snake(step)) ||
      (typeof path[depth - 1] === 'string' && isMarked(sidesAt(change, path.slice(0, depth)))));
  const unmarked = { actions: [], beforeSensitive: false, afterSensitive: false };
  return differences({ ...unmarked, before, after, afterUnknown }).filter(
    ({ path }) => !path.some(isHidden),
  );
}

const NONE: { flips: Flip[]; detached: ReturnType<typeof detachedIn> } = {
  flips: [],
  detached: [],
};

const attributesToRead = memoizeLatest((change: ResourceChange): string[] => {
  const sides = [change.before, change.after, change.afterUnknown];
  if (!isObject(change.before) || !isObject(change.after)) return [];
  return touchedAttributes(change).filter((name) =>
    sides.some((side) => mayHoldSwitch(name, child(side, name))),
  );
});

/** Most changes hold no switch whose new value is known, and are not compared in depth. */
export const switchesOf = (change: ResourceChange) =>
  attributesToRead(change).every((name) => child(change.afterUnknown, name) === true)
    ? NONE
    : readSwitches(change);

/** Both access rules ask, so each change is read once. */
const readSwitches = memoize((change: ResourceChange) => {
  const edits = editsIn(change, attributesToRead(change));
  const known = edits.filter(({ unknown }) => !unknown);
  const lists = known.map(listAround).filter((path) => path !== undefined);
  const distinct = new Map(lists.map((path) => [formatPath(path), path]));
  const flips = [
    ...known.flatMap((edit) => switched(change, edit) ?? []),
    ...[...distinct.values()].flatMap((path) => listFlip(change, path) ?? []),
  ];
  const detached = DESCRIPTIVE.test(change.type) ? [] : detachedIn(edits);
  return flips.length + detached.length === 0 ? NONE : { flips, detached };
});
