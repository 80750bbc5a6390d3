import { isRoutine } from '../analysis/routine.js';
import { sentences } from '../model/prose.js';
import { reasonInWords } from '../review/reasons.js';
import type { Rule } from '../review/rule.js';
import { costOf } from './shared/cost.js';

export const replace: Rule = {
  id: 'replace',
  *check(context) {
    const { plan, options, show } = context;
    for (const change of plan.changes.filter(({ kind }) => kind === 'replace')) {
      if (isRoutine(plan, change, options)) continue;
      const { replacePaths } = change;
      const forced = replacePaths.length > 0 ? `, forced by ${show.paths(replacePaths, 5)}` : '';
      const cost = costOf(context, change);
      const message = sentences(`Will be replaced${forced}.`, reasonInWords(change), cost.effect);
      yield { change, ...cost, message };
    }
  },
};
