import { quote } from '../model/prose.js';
import type { Rule } from '../review/rule.js';

export const unknownAction: Rule = {
  id: 'unknown-action',
  *check({ plan }) {
    for (const change of plan.changes) {
      if (change.kind !== 'unknown') continue;
      const actions = quote(JSON.stringify(change.actions));
      const message = `The action ${actions} is unknown to this version of Plangate and may destroy something. Read Terraform's own output for it.`;
      yield { change, severity: 'high', message };
    }
  },
};
