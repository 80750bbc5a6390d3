/** Runs the gate again, on the plan that is about to be applied. */
import { postVerdict } from '../apply-result/refusal.js';
import { refuseUnsavedState } from '../apply-result/unsaved.js';
import { sourcesForVerify } from '../approval-sources.js';
import { runGate } from '../gate.js';
import { noteOtherNames } from '../lasting-names.js';
import { outcomeOf, publishReport } from '../publish.js';
import { refuseSharedLines } from '../shared-lines.js';
import type { Outcome, Step } from '../step.js';

export async function run(step: Step): Promise<Outcome> {
  const { inputs, context } = step;
  const commenting = inputs.comment;
  const result = await runGate(step, 'before-apply', sourcesForVerify);
  await refuseSharedLines(step, result);
  const catchesUp = inputs.since !== undefined && inputs.since !== context.payload.before;
  const isFirst = context.runAttempt === 1 && !catchesUp && !inputs.pullRequest;
  await refuseUnsavedState(step, result, !isFirst);
  noteOtherNames(step, result.report, result.posts);
  const report = publishReport(context, result.report);

  // A pass is posted only to warn, or to withdraw an earlier refusal, and a first attempt has none.
  const warns = report.plans.some(
    ({ findings, emergencies }) =>
      emergencies !== undefined || findings.some((it) => it.rule === 'unreviewed'),
  );
  if (commenting !== 'never' && (report.verdict !== 'pass' || !isFirst || warns))
    await postVerdict(step, report);
  return outcomeOf(report);
}
