import { isRoutine } from '../analysis/routine.js';
import { sentences } from '../model/prose.js';
import { reasonInWords } from '../review/reasons.js';
import type { Rule } from '../review/rule.js';
import { costOf } from './shared/cost.js';

export const destroy: Rule = {
  id: 'destroy',
  *check(context) {
    const { plan, options } = context;
    for (const change of plan.changes) {
      if (change.kind !== 'destroy' || isRoutine(plan, change, options)) continue;
      const cost = costOf(context, change);
      const message = sentences('Will be destroyed.', reasonInWords(change), cost.effect);
      yield { change, ...cost, message };
    }
  },
};
