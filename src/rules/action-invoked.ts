import { quote } from '../model/prose.js';
import type { Rule } from '../review/rule.js';

export const actionInvoked: Rule = {
  id: 'action-invoked',
  *check({ plan, show }) {
    for (const { address, trigger } of plan.invocations) {
      const event = trigger?.event === undefined ? '' : ` (${quote(trigger.event)})`;
      const cause = trigger ? `, triggered by ${quote(show.address(trigger.address))}${event}` : '';
      const message = `Applying runs the action ${quote(show.address(address))}${cause}. The plan does not show its effects.`;
      yield { subject: address, severity: 'medium', message };
    }
  },
};
