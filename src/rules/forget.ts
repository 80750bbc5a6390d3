import type { Rule } from '../review/rule.js';

export const forget: Rule = {
  id: 'forget',
  *check({ plan }) {
    for (const change of plan.changes) {
      if (change.kind === 'unknown' || !change.actions.includes('forget')) continue;
      const subject = change.kind === 'replace' ? 'The old object' : 'It';
      const message = `${subject} is removed from the state and not destroyed: it keeps running, unmanaged.`;
      yield { change, severity: 'medium', message };
    }
  },
};
