import type { Rule } from '../review/rule.js';

export const planErrored: Rule = {
  id: 'plan-errored',
  *check({ plan }) {
    if (!plan.errored) return;
    yield {
      severity: 'high',
      message:
        "Planning failed, so the list of changes is partial. The error is in the plan step's log.",
    };
  },
};
