import { classingOf } from '../analysis/classes.js';
import { isLeftInPlace } from '../analysis/guards.js';
import type { Rule } from '../review/rule.js';

export const unknownType: Rule = {
  id: 'unknown-type',
  check: ({ plan, options }) =>
    plan.changes
      .filter(
        (change) =>
          change.mode === 'managed' &&
          change.actions.includes('delete') &&
          classingOf(change).class === undefined &&
          !options.stateful.includes(change.type) &&
          !isLeftInPlace(plan, change),
      )
      .map((change) => ({
        change,
        severity: 'low',
        message: 'No table knows this type, so it may hold data.',
      })),
};
