/**
 * Two jobs without `name` can give their plans the same default name. An object with no unique id
 * then has the same approval line in both, as in staging and prod. A line cannot include the job,
 * because `verify` runs in another job. So such jobs block, and ask for `name`.
 */
import type { StickyComment } from '../github/sticky-comment.js';
import { objectKey } from '../model/address.js';
import { groupBy, unique } from '../model/collections.js';
import { hashOf } from '../model/hash.js';
import { quotedList } from '../model/prose.js';
import type { PlanReport, Report } from '../model/report.js';
import { recordIn, type ReviewRecord } from '../policy/record.js';
import { reviewedPullRequest } from './comment.js';
import type { Judgement } from './evidence.js';
import { identityOf } from './identity.js';
import type { Step } from './step.js';
import { hasTwin } from './twin-jobs.js';

/** Past this many objects, a plan's own tag stands for all of its objects. */
const MAX_OBJECTS = 200;
const MAX_TAGS = 2 * MAX_OBJECTS;

const tagOf = (...parts: unknown[]) => hashOf(JSON.stringify(parts)).slice(0, 10);

/** A plan whose lines another environment's plan could have too. */
interface UnnamedPlan {
  name: string;
  tag: string;
  objects: string[];
}

function unnamedPlansIn(plans: readonly PlanReport[]): UnnamedPlan[] {
  return plans.flatMap(({ name, hasDefaultName, findings, changes }) => {
    if (!hasDefaultName) return [];
    const gated = new Set(findings.filter(({ level }) => level === 'approve').map(objectKey));
    const objects = changes
      .filter((change) => !change.hasUniqueId && gated.has(objectKey(change)))
      .map((change) => tagOf(name, change.kind, objectKey(change), change.binding));
    return objects.length > 0 ? { name, tag: tagOf(name), objects } : [];
  });
}

/** A step keeps its tags of earlier pushes, because the lines for those may still be posted. */
function tagsOf(plans: readonly UnnamedPlan[], earlier: readonly string[] = []): string[] {
  const objects = plans.flatMap((plan) => plan.objects);
  const present = objects.length > MAX_OBJECTS ? plans.map(({ tag }) => tag) : objects;
  return unique([...present, ...earlier]).slice(0, MAX_TAGS);
}

/** The tags of each step that has asked for approval in these comments. Copies count once. */
function tagsIn(bodies: readonly string[]): Set<string>[] {
  const copies = groupBy(bodies, (body) => body.split('\n', 2).join());
  return [...copies.values()].flatMap(([body]) =>
    (recordIn(body)?.unnamed ?? []).map(({ tags }) => new Set(tags)),
  );
}

function isAskedFor(
  { tag, objects }: UnnamedPlan,
  steps: readonly Set<string>[],
  times: number,
): boolean {
  return objects.some(
    (object) => steps.filter((tags) => tags.has(object) || tags.has(tag)).length >= times,
  );
}

function refuse(report: Report, plans: readonly UnnamedPlan[], orElse = ''): void {
  const names = plans.map(({ name }) => name);
  report.problems.push(
    `Another job or step gives its plan the name ${quotedList(names, 3)} too, so one approval would count for both. Give each its own \`name\`, here and in the workflow that applies.${orElse}`,
  );
  report.verdict = 'blocked';
  const refused = new Set(names);
  report.offers = report.offers?.filter(({ members }) =>
    members.every(({ plan }) => !refused.has(plan)),
  );
  for (const plan of report.plans.filter(({ name }) => refused.has(name))) {
    plan.verdict = 'blocked';
    plan.approvals = [];
  }
}

/** Blocks a report whose lines another job has too. Returns what the comment's record keeps. */
export async function refuseSharedLines(
  step: Step,
  { report, ownComments = [] }: Judgement,
  comment?: StickyComment,
): Promise<ReviewRecord['unnamed']> {
  const { context, inputs } = step;
  const plans = unnamedPlansIn(report.plans);
  const previous = recordIn(comment?.previous)?.unnamed ?? [];
  // `GITHUB_ACTION` is the step's id, which the runner numbers if there is none.
  const [run, self] = [context.runId ?? '0', tagOf(process.env.GITHUB_ACTION)];

  const isOnPullRequest = inputs.mode !== 'verify' && reviewedPullRequest(step) !== undefined;
  const preamble = comment?.preamble ?? identityOf(step).mark;
  const isOthers = (body: string) =>
    isOnPullRequest && body !== comment?.previous && !body.startsWith(preamble);
  const ofThisRun = previous.filter((each) => each.run === run);
  const otherSteps = ofThisRun.filter((each) => each.step !== self);
  const ofOthers = [
    ...tagsIn(ownComments.flat().filter(isOthers)),
    ...otherSteps.map(({ tags }) => new Set(tags)),
  ];
  // In a queue or before apply, one comment is this plan's own, so a clash takes two.
  const threads = isOnPullRequest ? [] : ownComments.map(tagsIn);
  const shared = plans.filter(
    (plan) => isAskedFor(plan, ofOthers, 1) || threads.some((steps) => isAskedFor(plan, steps, 2)),
  );

  if (shared.length > 0) {
    refuse(report, shared, ' If that job was renamed or removed, delete its comment instead.');
  } else if (plans.length > 0) {
    const names = plans.map(({ name }) => name);
    const comments = comment !== undefined && !context.fromFork;
    if (await hasTwin(step, names, { comments, isRepeated: ofThisRun.length > 0 }))
      refuse(report, plans);
  }
  const tags = tagsOf(plans, previous.find((each) => each.step === self)?.tags);
  return tags.length > 0 ? [...otherSteps, { run, step: self, tags }] : otherSteps;
}
