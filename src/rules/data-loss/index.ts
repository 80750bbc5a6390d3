import { forgetting } from '../shared/inputs.js';
import { isLeftInPlace } from '../../analysis/guards.js';
import { lossOf, type Loss } from '../../analysis/loss.js';
import { BUCKET_TYPES } from '../../knowledge/index.js';
import { quote } from '../../model/prose.js';
import { Presenter } from '../../redact/presenter.js';
import type { Rule, RuleRemedy } from '../../review/rule.js';
import { shapeOf } from '../shared/updates/index.js';
import { aftermathOf } from './aftermath.js';
import { lossesInUpdate } from './updates.js';

const KEEP_ON_REPLACE: RuleRemedy = {
  text: 'Undo what forces the replacement, or build the new one beside it and migrate.',
};
const KEEP_ON_DESTROY = forgetting(
  'To keep it',
  'To keep it, put its block back, or add a `removed` block with `destroy = false`.',
);

function describeSign(sign: NonNullable<Loss['sign']>, show: Presenter): string {
  if ('noun' in sign) return `its type ends in ${quote(show.name(sign.noun))}`;
  if ('secret' in sign) return `it has a secret of its own, ${quote(show.name(sign.secret))}`;
  return `it has ${quote(show.path(['guard' in sign ? sign.guard : sign.size]))}`;
}

function describeLoss({ loses, holds, sign, isPolicyOnly }: Loss, show: Presenter): string {
  if (isPolicyOnly) return 'Its data is lost: the policy lists its type as stateful.';
  if (!sign) return `Lost: ${loses}.`;
  const what =
    holds === 'its keys'
      ? 'data or keys'
      : holds === 'its identity'
        ? 'data or an identity'
        : 'data';
  return `It may hold ${what}: no table knows it, but ${describeSign(sign, show)}.`;
}

export const dataLoss: Rule = {
  id: 'data-loss',
  watches: BUCKET_TYPES,
  *check(context) {
    const { plan, options, show } = context;
    const suspects = plan.changes.filter(
      (change) => change.actions.includes('delete') || shapeOf(plan, change),
    );
    for (const change of suspects) {
      const shape = shapeOf(plan, change);
      if (shape) yield* lossesInUpdate(context, change, shape);
      if (change.mode !== 'managed' || isLeftInPlace(plan, change)) continue;
      const loss = lossOf(plan, change, options);
      if (!loss) continue;

      const aftermath = aftermathOf(plan, change, loss);
      const keep = change.kind === 'replace' ? KEEP_ON_REPLACE : KEEP_ON_DESTROY;
      yield {
        change,
        severity: loss.severity,
        message: [describeLoss(loss, show), ...aftermath.sentences].join(' '),
        loss: loss.sign ? 'with any data that it holds' : `with ${loss.holds}`,
        // No block can hold on to a deposed object.
        remedies:
          change.deposed === undefined
            ? [...aftermath.remedies, keep]
            : [{ text: 'Copy out what you need before apply.' }],
      };
    }
  },
};
