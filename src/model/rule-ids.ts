export const RULE_IDS = [
  'replace',
  'destroy',
  'routine-replace',
  'routine-destroy',
  'data-loss',
  'unknown-type',
  'irreversible-update',
  'ownership-conflict',
  'guard-removed',
  'unknown-action',
  'plan-errored',
  'plan-incomplete',
  'check-failed',
  'action-invoked',
  'forget',
  'replacement-gap',
  'apply-may-fail',
  'missing-moved-block',
  'index-shift',
  'risky-default',
  'implicit-change',
  'disruptive-update',
  'access-widened',
  'access-narrowed',
  'rollout-missing',
  'patched-in-place',
  'stale-image',
  'unpinned-version',
  'version-changed',
  'drift-reverted',
  'drift-kept',
  'drift-deleted',
  'root-removed',
  'stale-input',
  'custom',
] as const;

export type RuleId = (typeof RULE_IDS)[number];

export function isDriftRule(rule: RuleId): boolean {
  return rule.startsWith('drift-');
}

/** A routine finding takes the place of another, and follows a level that the policy sets for that. */
export function baseRuleOf(rule: RuleId): RuleId {
  if (rule === 'routine-replace') return 'replace';
  return rule === 'routine-destroy' ? 'destroy' : rule;
}

export function isRoutineRule(rule: RuleId): boolean {
  return baseRuleOf(rule) !== rule;
}
