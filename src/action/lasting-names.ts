/* Approvals are tied to a plan's name, so a plan that needs one must keep its name. */
import { transientIn } from '../intake/transient.js';
import { quote, quotedList } from '../model/prose.js';
import type { Report } from '../model/report.js';
import { otherNameNotices } from '../policy/other-names.js';
import { hideMasked } from './masked.js';
import type { Step } from './step.js';

const MAX_NAMED = 3;

/** Blocks a report that asks for approvals which the next run would not recognise. */
export function refuseTransientNames({ context }: Step, report: Report): void {
  const problems = report.plans.flatMap((plan) => {
    const waits = plan.approvals.some(({ approved }) => !approved);
    const parts = waits ? transientIn(plan.name, false, context.commit) : [];
    if (parts.length === 0) return [];
    plan.verdict = 'blocked';
    plan.approvals = [];
    return `The plan's name ${quote(plan.name)} holds ${quotedList(parts)}, which differs from run to run. Approvals are tied to the name, so none would still count at the apply. Give the plan a fixed \`name\`, or write \`NAME=PATH\` for each of several in \`plan\`.`;
  });
  if (problems.length === 0) return;
  report.problems.push(...problems.slice(0, MAX_NAMED));
  report.verdict = 'blocked';
  report.offers = undefined;
}

/** Says so if a change was approved under another name. `formerNames` is as for those notices. */
export function noteOtherNames(
  step: Step,
  report: Report,
  posts: readonly string[] = [],
  formerNames?: readonly string[],
): void {
  const notices = report.verdict === 'pass' ? [] : otherNameNotices(report, posts, formerNames);
  if (notices.length === 0) return;
  report.notices.unshift(...notices.map((notice) => hideMasked(step, notice)));
  report.attempts = report.attempts.filter(({ reason }) => reason !== 'outdated');
}
