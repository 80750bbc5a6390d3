import { changing } from '../shared/inputs.js';
import { guardsOf, guardState, isLeftInPlace } from '../../analysis/guards.js';
import { lossOf } from '../../analysis/loss.js';
import { SUBNET_TYPES } from '../../knowledge/index.js';
import { quote, sentences } from '../../model/prose.js';
import type { ResourceChange } from '../../plan/plan.js';
import type { Rule, RuleContext } from '../../review/rule.js';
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

export const applyMayFail: Rule = {
  id: 'apply-may-fail',
  watches: SUBNET_TYPES,
  *check(context) {
    for (const change of context.plan.changes) {
      for (const failure of failuresOf(context, change)) {
        const gone =
          change.kind === 'create' ? undefined : alreadyGone(context, change, failure.losesOwn);
        yield {
          change,
          path: failure.path,
          severity: gone ? 'high' : failure.isToldElsewhere ? 'low' : 'medium',
          message: sentences(failure.message, gone),
          remedies: [
            failure.edits
              ? { text: failure.advice, edits: failure.edits }
              : changing([failure.path], failure.advice),
          ],
        };
      }
    }
  },
};
