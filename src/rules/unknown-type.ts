import { classingOf } from '../analysis/classes.js';
import { isLeftInPlace } from '../analysis/guards.js';
import type { Rule } from '../review/rule.js';

export const unknownType: Rule = {
  id: 'unknown-type',
  *check({ plan, options }) {
    for (const change of plan.changes.filter(({ actions }) => actions.includes('delete'))) {
      if (change.mode !== 'managed' || isLeftInPlace(plan, change)) continue;
      if (classingOf(change).class !== undefined || options.stateful.includes(change.type))
        continue;
      yield { change, severity: 'low', message: 'No table knows this type, so it may hold data.' };
    }
  },
};
