/* A review's part in being re-run. */
import { countsReviews } from '../../policy/approving-reviews.js';
import { needsEvidence } from '../../policy/judge.js';
import { reviewedPullRequest } from '../comment.js';
import type { GateResult } from '../gate.js';
import type { Step } from '../step.js';
import { markJob } from './mark.js';
import { missingRelay } from './missing.js';

/** Marks the job for the relay, and adds a notice if the check would wait for one in vain. */
export async function prepareForRelay(
  step: Step,
  { report, required = [] }: GateResult,
): Promise<void> {
  const pullRequest = reviewedPullRequest(step);
  const { commit } = step.context;
  if (pullRequest === undefined || commit === undefined || !needsEvidence(report)) return;
  markJob(pullRequest, commit);
  if (report.verdict !== 'needs-approval') return;
  const notice = await missingRelay(step, countsReviews(required));
  if (notice !== undefined) report.notices.push(notice);
}
