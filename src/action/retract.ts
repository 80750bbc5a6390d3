/** Replaces an earlier comment when a step fails outside its mode's own error handling. */
import { listCommentsAnyhow } from '../github/comments.js';
import { openStickyComment, type Identity } from '../github/sticky-comment.js';
import { unique } from '../model/collections.js';
import { applyResultOf } from '../model/apply-result.js';
import { blockedReport } from '../model/report.js';
import { renderUnconfirmed } from '../render/confirmation.js';
import { renderApplyResult } from '../render/apply-result.js';
import { appliedPullRequests } from './approval-sources.js';
import { isOutdated, reviewedPullRequest } from './comment.js';
import { namesOfPlans } from './apply-result/names.js';
import type { News } from './apply-result/record.js';
import { postApplyResults } from './apply-result/post.js';
import { identityOf, isOfJob } from './identity.js';
import { isValid, tolerantInputs } from './inputs.js';
import { hideMasked } from './masked.js';
import { reviewBody } from './review-comment.js';
import { warnOf } from './runner.js';
import { createStep, type Step } from './step.js';

/** Only edits existing comments, since a step with invalid inputs may not mean to comment. */
export async function retractComment(failure: string): Promise<void> {
  const inputs = tolerantInputs();
  const { mode } = inputs;
  if (inputs.comment === 'never' || !inputs.token) return;
  if (mode === 'confirm' || mode === 'outcome')
    return retractApplyResult(await createStep(inputs), failure);
  if (mode !== 'review') return;
  const step = await createStep(inputs);
  const pullRequest = reviewedPullRequest(step);
  if (pullRequest === undefined || (await isOutdated(step, pullRequest))) return;

  const report = blockedReport([hideMasked(step, failure)]);
  for (const identity of await reviewsOf(step, pullRequest)) {
    const comment = await openStickyComment(step.github, pullRequest, identity);
    if (!comment.mayExist) continue;
    await comment.write(reviewBody(step, report, comment));
  }
}

async function retractApplyResult(step: Step, failure: string): Promise<void> {
  const message = hideMasked(step, failure);
  const { runUrl } = step.context;
  const isConfirm = step.inputs.mode === 'confirm';
  const news = (await namesOfPlans(step)).map((name): News => ({
    name,
    status: isConfirm ? 'unconfirmed' : 'not-run',
    isIdle: true,
    render: (maxBytes) =>
      isConfirm
        ? renderUnconfirmed(message, { maxBytes, runUrl })
        : renderApplyResult(applyResultOf(name, 'not-run', [message]), { maxBytes, runUrl }),
  }));
  await postApplyResults(step, () => appliedPullRequests(step, isConfirm), news, warnOf);
}

/** Without its matrix values a job cannot tell its comment from those of the other entries. */
async function reviewsOf(step: Step, pullRequest: number): Promise<Identity[]> {
  const identity = identityOf(step);
  if (isValid('matrix')) return [identity];
  const marks = (await listCommentsAnyhow(step.github, pullRequest))
    .map(({ body }) => body.split(/\r?\n/, 1)[0] ?? '')
    .filter((mark) => isOfJob(step.context, mark));
  return unique(marks).map((mark) => ({ ...identity, mark }));
}
