import { renameOf } from '../../analysis/renames/index.js';
import type { Plan, ResourceChange } from '../../plan/plan.js';
import { forgetting } from '../shared/inputs.js';
import { KEEPING_TYPES } from '../../analysis/kept.js';
import { lossByDelete, type Loss } from '../../analysis/loss.js';
import { BUCKET_TYPES } from '../../knowledge/index.js';
import { quote } from '../../model/prose.js';
import { FIXED_WORDS } from '../../model/vocabulary.js';
import { Presenter } from '../../redact/presenter.js';
import type { Rule, RuleContext, RuleFinding, RuleRemedy } from '../../review/rule.js';
import { harmsFor } from '../shared/updates/index.js';
import { deleteOutcomeOf } from './delete-outcome.js';

const KEEP_ON_REPLACE: RuleRemedy = {
  text: 'Undo what forces the replacement, or build the new one beside it and migrate.',
};
const KEEP_ON_DESTROY = forgetting(
  'To keep it',
  'To keep it, put its block back, or add a `removed` block with `destroy = false`.',
);

function keeping(plan: Plan, change: ResourceChange): RuleRemedy {
  if (change.kind === 'replace') return KEEP_ON_REPLACE;
  // After a `removed` block, the create of a renamed object would collide with it.
  return renameOf(plan, change) ? { text: 'To keep it, add a `moved` block.' } : KEEP_ON_DESTROY;
}

function describeSign(sign: NonNullable<Loss['sign']>, show: Presenter): string {
  if ('noun' in sign) return `its type ends in ${quote(show.name(sign.noun))}`;
  if ('secret' in sign) return `it has a secret of its own, ${quote(show.name(sign.secret))}`;
  return `it has ${quote(show.path(['guard' in sign ? sign.guard : sign.size]))}`;
}

function describeLoss({ loses, holds, sign, isPolicyOnly }: Loss, show: Presenter): string {
  if (isPolicyOnly) return 'Its data is lost: the policy lists its type as stateful.';
  if (!sign) return `${FIXED_WORDS.lost}${loses}.`;
  const what =
    holds === 'its keys'
      ? 'data or keys'
      : holds === 'its identity'
        ? 'data or an identity'
        : 'data';
  return `It may hold ${what}: no table knows it, but ${describeSign(sign, show)}.`;
}

function findingsOn(context: RuleContext, change: ResourceChange): RuleFinding[] {
  const { plan, options, show } = context;
  if (!change.actions.includes('delete')) return harmsFor('data-loss', context, change);
  const loss = change.mode === 'managed' && lossByDelete(plan, change, options);
  if (!loss) return [];

  const outcome = deleteOutcomeOf(plan, change, loss);
  return [
    {
      change,
      severity: loss.severity,
      message: [describeLoss(loss, show), ...outcome.sentences].join(' '),
      loss: loss.sign ? 'with any data that it holds' : `with ${loss.holds}`,
      facts: outcome.facts,
      // A deposed object has no block in the configuration, so no edit can keep it.
      remedies:
        change.deposed === undefined
          ? [...outcome.remedies, keeping(plan, change)]
          : [{ text: 'Copy out what you need before apply.' }],
    },
  ];
}

export const dataLoss: Rule = {
  id: 'data-loss',
  watches: [...BUCKET_TYPES, ...KEEPING_TYPES],
  check: (context) => context.plan.changes.flatMap((change) => findingsOn(context, change)),
};
