import { openStickyComment } from '../../github/sticky-comment.js';
import { withoutButton } from '../../policy/approving-reviews.js';
import { recordIn } from '../../policy/record.js';
import { hasSomethingToSay } from '../../render/headline.js';
import { sourcesForReview } from '../approval-sources.js';
import { isOutdated, postComment, reviewedPullRequest } from '../comment.js';
import { runGate } from '../gate.js';
import { identityOf } from '../identity.js';
import { labelPullRequest } from '../labels.js';
import { noteOtherNames } from '../lasting-names.js';
import { outcomeOf, publishLinesWithoutLists, publishReport } from '../publish.js';
import { prepareForRelay } from '../relay/prepare.js';
import { markChanges, reviewBody } from '../review-comment.js';
import { requestReviews } from '../review-requests.js';
import { log, warnOf } from '../runner.js';
import { refuseSharedLines } from '../shared-lines.js';
import type { Outcome, Step } from '../step.js';

export async function run(step: Step): Promise<Outcome> {
  const { context, github } = step;
  const commenting = step.inputs.comment;
  const identity = identityOf(step);
  const pullRequest = reviewedPullRequest(step);
  // This call comes first, as it also shows that the token can see the repository.
  const comment =
    pullRequest === undefined || commenting === 'never'
      ? undefined
      : await openStickyComment(github, pullRequest, identity).catch(warnOf);

  // A line for several plans needs a comment to keep its list, and a fork's token cannot write one.
  const mayComment = comment !== undefined && !context.fromFork;
  const result = await runGate(step, 'before-merge', sourcesForReview, mayComment);
  const unnamed = await refuseSharedLines(step, result, comment);
  await prepareForRelay(step, result);
  if (result.policy?.requestsReviews && pullRequest !== undefined)
    await requestReviews(step, pullRequest, result);
  const { report: judged, policy, head, posts, required, revokes } = result;
  const formerNames = recordIn(comment?.previous)?.plans.map(({ name }) => name);
  noteOtherNames(step, judged, posts, formerNames ?? []);
  if (comment) markChanges(step, judged, comment, required);
  const report = publishReport(context, judged);

  const comments =
    comment && (commenting === 'always' || comment.mayExist || hasSomethingToSay(report));
  if (pullRequest === undefined || !(comments || policy?.labels)) return outcomeOf(report);
  if (await isOutdated(step, pullRequest, head)) {
    log.info('The pull request has a newer commit, so its comment and labels are left alone.');
    return outcomeOf(report);
  }

  let told = report;
  if (comments) {
    const body = reviewBody(step, report, comment, { required, unnamed, posts, revokes });
    if (!(await postComment(step, comment, body))) {
      publishLinesWithoutLists(report);
      told = withoutButton(report);
    }
  }
  if (policy?.labels)
    await labelPullRequest(step, pullRequest, report, comment?.others).catch(warnOf);
  return outcomeOf(told);
}
