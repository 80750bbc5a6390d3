import { isRoutine } from '../../analysis/routine.js';
import { isObserver } from '../../analysis/successors.js';
import { applies } from '../../analysis/tables/conditions.js';
import { rowsFor } from '../../analysis/tables/rows.js';
import { HARMFUL_DELETES, listedClassOf } from '../../knowledge/index.js';
import { quotedList, sentences } from '../../model/prose.js';
import { FIXED_WORDS } from '../../model/vocabulary.js';
import { findResource } from '../../plan/configuration.js';
import type { Plan, ResourceChange } from '../../plan/plan.js';
import type { RuleContext, RuleFinding } from '../../review/rule.js';

function whatItIs(plan: Plan, change: ResourceChange): string {
  const { kind, type } = change;
  if (isObserver(change))
    return `It only observes, and ${kind === 'destroy' ? 'a new one watches the same' : 'a new one takes its place'}.`;
  if (listedClassOf(type) === 'helper') {
    return `${FIXED_WORDS.helper} that holds nothing is ${kind === 'destroy' ? 'removed' : 'made again'}.`;
  }
  // What the delete does outside this plan is still worth a sentence.
  const beyond = rowsFor(HARMFUL_DELETES, type).find((row) =>
    applies(row, { plan, change, side: 'before' }),
  );
  return sentences('A new revision takes the place of the old one.', beyond?.effect);
}

export function routineFindings(
  { plan, options, show }: RuleContext,
  kind: 'replace' | 'destroy',
): RuleFinding[] {
  const routine = plan.changes.filter(
    (change) => change.kind === kind && isRoutine(plan, change, options),
  );
  return routine.map((change) => {
    const provisioners = findResource(plan.configuration, change)?.provisioners ?? [];
    // The plan does not say which provisioners run on destroy, so a destroy only "may" run them.
    const runs = `It ${kind === 'destroy' ? 'may run' : 'runs'} the provisioner ${quotedList(
      provisioners.map((name) => show.name(name)),
      3,
    )}, whose effects the plan does not show.`;
    return {
      change,
      severity: 'low',
      message: sentences(whatItIs(plan, change), provisioners.length > 0 && runs),
    };
  });
}
