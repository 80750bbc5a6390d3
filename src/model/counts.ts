import type { Change, Counts, PlanReview } from './review.js';

/** A replacement counts once. Moves and imports count whatever else happens to the object. */
export function countChanges(
  changes: Iterable<Pick<Change, 'kind' | 'movedFrom' | 'imported'>>,
): Counts {
  const counts = {
    create: 0,
    'in-place': 0,
    replace: 0,
    destroy: 0,
    forget: 0,
    read: 0,
    move: 0,
    import: 0,
  };
  for (const { kind, movedFrom, imported } of changes) {
    if (movedFrom !== undefined) counts.move++;
    if (imported) counts.import++;
    if (kind !== 'move' && kind !== 'import' && kind !== 'unknown') counts[kind]++;
  }
  return counts;
}

export function totalCounts(plans: readonly Pick<PlanReview, 'changes'>[]): Counts {
  return countChanges(plans.flatMap((plan) => plan.changes));
}

/** Whether applying would do anything. A postponed read alone does not. */
export function hasChanges(plan: Pick<PlanReview, 'changes' | 'outputs' | 'findings'>): boolean {
  return (
    plan.changes.some((change) => change.kind !== 'read') ||
    plan.outputs.length > 0 ||
    plan.findings.some((finding) => finding.rule === 'action-invoked')
  );
}

/** Whether planning failed, and a log has said why. */
export function hasErrors({
  errored,
  errors = [],
}: Pick<PlanReview, 'errored' | 'errors'>): boolean {
  return errored && errors.length > 0;
}

/** Whether planning failed before it had listed anything. */
export function isUnplanned({
  errored,
  changes,
}: Pick<PlanReview, 'errored' | 'changes'>): boolean {
  return errored && changes.length === 0;
}
