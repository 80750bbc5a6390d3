import { changing } from '../shared/inputs.js';
import { guardsOf, guardState, isLeftInPlace } from '../../analysis/guards.js';
import { lossOf } from '../../analysis/loss.js';
import { SUBNET_TYPES } from '../../knowledge/index.js';
import { quote, sentences } from '../../model/prose.js';
import type { ResourceChange } from '../../plan/plan.js';
import type { Rule, RuleContext, RuleFinding } from '../../review/rule.js';
import { shapeOf } from '../shared/updates/index.js';
import { alreadyGone } from './already-gone.js';
import { failedCreate } from './creates.js';
import type { Failure } from './failure.js';
import { failedUpdates } from './updates.js';

function failedDelete({ plan, options }: RuleContext, change: ResourceChange): Failure | undefined {
  if (isLeftInPlace(plan, change)) return undefined;
  const guard = guardsOf(change.type).find(
    (it) => it.effect === 'refuses' && guardState(plan, change, 'before', it) === 'on',
  );
  return (
    guard && {
      message: `${quote(guard.path)} protects the existing object, so its delete is likely refused.`,
      advice: 'If the delete is meant, switch the guard off in an earlier apply.',
      edits: { settings: [{ path: guard.path.split('.') }] },
      isToldElsewhere: lossOf(plan, change, options) !== undefined,
    }
  );
}

function failuresOf(context: RuleContext, change: ResourceChange): Failure[] {
  if (change.mode !== 'managed') return [];
  if (change.kind === 'in-place') {
    const shape = shapeOf(context.plan, change);
    return shape ? [...failedUpdates(context, change, shape)] : [];
  }
  return [failedDelete(context, change), failedCreate(context, change)].filter(
    (failure) => failure !== undefined,
  );
}

function toFinding(context: RuleContext, change: ResourceChange, failure: Failure): RuleFinding {
  const { path, message, advice, edits, losesOwn, isToldElsewhere } = failure;
  const gone = change.kind === 'create' ? undefined : alreadyGone(context, change, losesOwn);
  return {
    change,
    path,
    severity: gone ? 'high' : isToldElsewhere ? 'low' : 'medium',
    message: sentences(message, gone),
    remedies: [edits ? { text: advice, edits } : changing([path], advice)],
  };
}

export const applyMayFail: Rule = {
  id: 'apply-may-fail',
  watches: SUBNET_TYPES,
  check: (context) =>
    context.plan.changes.flatMap((change) =>
      failuresOf(context, change).map((failure) => toFinding(context, change, failure)),
    ),
};
