/* Locks and retention modes that a change puts on what exists, or tries to take off. */
import { passes } from '../../../analysis/tables/conditions.js';
import { LOCK_TYPES, LOCKS, type Lock } from '../../../knowledge/common/one-way.js';
import { memoizeText } from '../../../model/collections.js';
import { dottedPath, type Path } from '../../../model/path.js';
import type { Plan, ResourceChange } from '../../../plan/plan.js';
import { editsOf, type Edit } from './edits.js';
import { configuresExisting } from './existing-store.js';

export interface LockEdit {
  path: Path;
  lock: Lock;
}

const locksOf = memoizeText((type) =>
  memoizeText((dotted) => LOCKS.filter(({ at }) => at.test(`${type}.${dotted}`))),
);

function locksWhere(change: ResourceChange, test: (edit: Edit, lock: Lock) => boolean): LockEdit[] {
  const locksAt = locksOf(change.type);
  const found: LockEdit[] = [];
  for (const edit of editsOf(change)) {
    const locks = locksAt(dottedPath(edit.path));
    const lock = locks.find((it) => test(edit, it));
    if (lock) found.push({ path: edit.path, lock });
  }
  return found;
}

export function addedLocks(plan: Plan, change: ResourceChange): LockEdit[] {
  const isAdded =
    change.kind === 'create' && LOCK_TYPES.test(change.type) && configuresExisting(plan, change);
  if (!isAdded && change.kind !== 'in-place') return [];
  return locksWhere(
    change,
    ({ before, after }, { is }) => passes(after, is) && !passes(before, is),
  );
}

export function liftedLocks(change: ResourceChange): LockEdit[] {
  if (change.kind !== 'in-place') return [];
  return locksWhere(
    change,
    ({ before, after, afterUnknown }, { is, isPermanent = false }) =>
      isPermanent && afterUnknown !== true && passes(before, is) && !passes(after, is),
  );
}
