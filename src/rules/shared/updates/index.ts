/* What the shape of an update shows, on any provider. Several rules read it, and most updates show nothing. */
import { LOCK_TYPES } from '../../../knowledge/common/one-way.js';
import { LIFECYCLE } from '../../../knowledge/common/stored-data.js';
import { memoize } from '../../../model/collections.js';
import type { Plan, ResourceChange } from '../../../plan/plan.js';
import { rotations } from './credentials.js';
import { earlierExpiries } from './expiry.js';
import { addedLocks, liftedLocks } from './locks.js';
import { droppedParts } from './parts.js';
import { endedBackups, shortenedRetentions } from './retention.js';
import { shrunkStores, zeroedCounts } from './sizes.js';
import { versionMoves } from './versions.js';

export type Shape = ReturnType<typeof readShape>;

function readShape(plan: Plan, change: ResourceChange) {
  return {
    addedLocks: addedLocks(plan, change),
    droppedParts: droppedParts(plan, change),
    earlierExpiries: earlierExpiries(plan, change),
    endedBackups: endedBackups(change),
    liftedLocks: liftedLocks(change),
    rotations: rotations(plan, change),
    shortenedRetentions: shortenedRetentions(change),
    shrunkStores: shrunkStores(change),
    versionMoves: versionMoves(change),
    zeroedCounts: zeroedCounts(change),
  };
}

/** A create can add a lock or an expiry to a store that exists. */
function mayHaveShape({ kind, type }: ResourceChange): boolean {
  return kind === 'in-place' || LOCK_TYPES.test(type) || LIFECYCLE.separateTypes.test(type);
}

const shapesIn = memoize((plan: Plan) => {
  const shapes = plan.changes.filter(mayHaveShape).flatMap((change) => {
    const shape = readShape(plan, change);
    return Object.values(shape).some(({ length }) => length > 0) ? [[change, shape] as const] : [];
  });
  return new Map(shapes);
});

/** Undefined where it shows nothing. */
export function shapeOf(plan: Plan, change: ResourceChange): Shape | undefined {
  return shapesIn(plan).get(change);
}
