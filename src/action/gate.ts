/** From the inputs to a judged report, for `review` and `verify`. Any failure blocks the report. */
import { describeError } from '../model/errors.js';
import { blockedReport } from '../model/report.js';
import { requiredIn } from '../policy/judge.js';
import type { RequiredApproval } from '../policy/lines.js';
import type { Policy } from '../policy/policy.js';
import { sourcesSinceLastRun } from './approval-sources.js';
import { unsuccessfulJobs } from './completeness.js';
import { judgeWithApprovals, type Judgement, type Sources } from './evidence.js';
import { readExpected } from './inputs.js';
import { withLastReviews } from './last-review.js';
import { refuseTransientNames } from './lasting-names.js';
import { revertedWork } from './later-commits.js';
import { hideMasked } from './masked.js';
import { reviewPlans } from './plans.js';
import { editNotices, loadPolicy } from './policy.js';
import { warnOf } from './runner.js';
import { clientForTeams, type Step } from './step.js';
import { withUnplannedRoots } from './unplanned-roots.js';

export interface GateResult extends Judgement {
  /** Absent if the run failed before it had read the policy. */
  policy?: Policy;
  required?: RequiredApproval[];
}

export async function runGate(
  step: Step,
  stage: 'before-merge' | 'before-apply',
  findSources: (step: Step) => Promise<Sources>,
  keepsRecord = false,
): Promise<GateResult> {
  let failedJobs: string[] = [];
  let policy: Policy | undefined;
  let required: RequiredApproval[] | undefined;
  let result: Judgement;
  try {
    failedJobs = unsuccessfulJobs(step.inputs);
    const loaded = await loadPolicy(step);
    policy = loaded.policy;
    const { reviews, problems, notices, foundSource, roots } = await reviewPlans(step, policy);
    failedJobs = unsuccessfulJobs(step.inputs, reviews);
    if (stage === 'before-merge') notices.push(...(await editNotices(step, loaded, foundSource)));
    else problems.push(...(await revertedWork(step, roots)));
    // An apply job has only its own plans, so it skips the checks that need every plan.
    const expected = {
      ...readExpected(),
      ...(stage === 'before-apply' && { unplanned: [], problem: [] }),
    };
    const all = withUnplannedRoots(reviews, expected, (text) => hideMasked(step, text));
    const planned = {
      reviews: all.reviews,
      policy,
      repair: loaded.repair,
      now: new Date(),
      enforceWindows: stage === 'before-apply',
      keepsRecord,
      problems: [...all.problems, ...failedJobs, ...problems],
      notices: [...all.notices, ...notices],
    };
    const input = stage === 'before-apply' ? await withLastReviews(step, planned) : planned;
    const forTeams = clientForTeams(step);
    result = await judgeWithApprovals(step.github, input, () => findSources(step), forTeams);
    if (stage === 'before-apply' && result.report.verdict === 'needs-approval') {
      const more = await sourcesSinceLastRun(step).catch(warnOf);
      if (more)
        result = await judgeWithApprovals(
          step.github,
          input,
          () => Promise.resolve(more),
          forTeams,
        );
    }
    required = requiredIn(input);
  } catch (error) {
    result = { report: blockedReport([...failedJobs, describeError(error)]) };
  }

  refuseTransientNames(step, result.report);
  // The plans are redacted already. These messages can repeat a file name or GitHub's words.
  const { report } = result;
  report.problems = report.problems.map((problem) => hideMasked(step, problem));
  report.notices = report.notices.map((notice) => hideMasked(step, notice));
  for (const emergency of report.plans.flatMap(({ emergencies = [] }) => emergencies))
    emergency.reason = hideMasked(step, emergency.reason);
  return { ...result, policy, required };
}
