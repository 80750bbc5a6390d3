/* Whether the workflow's file shows another job that gives its plan the same default name. */
import { groupBy } from '../model/collections.js';
import type { WorkflowJob } from '../source/workflow.js';
import { runsAs } from './inputs.js';
import type { Step } from './step.js';
import { jobsInCheckout, jobsOnGitHub, pathOfWorkflow, type ReadJobs } from './workflow-jobs.js';

/** A glob, a folder or an expression can give each job other plans. */
const ONE_FILE = /^[^*?{$=]+\.json$/;

/** The steps without `name` that judge the same file as this one does. */
function stepsLike({ inputs }: Step, job: WorkflowJob | undefined) {
  return (job?.steps ?? []).filter(
    ({ uses, with: { plan = '', mode, name } = {} }) =>
      uses !== undefined &&
      name === undefined &&
      runsAs(mode, inputs.mode) &&
      plan.trim() === inputs.plan.join('\n') &&
      ONE_FILE.test(plan.trim()),
  );
}

/** Jobs under different conditions may never run together, such as one for each branch. */
const conditionOf = (each: { if?: string }) => each.if ?? '';

function hasTwinStep(step: Step, jobs: Record<string, WorkflowJob>, own: WorkflowJob): boolean {
  const peers = Object.values(jobs).filter(
    (job) => !job.strategy && conditionOf(job) === conditionOf(own),
  );
  const counts = peers.map((job) => {
    const steps = stepsLike(step, job);
    // An apply job may verify one root in several rounds.
    const most = step.inputs.mode === 'verify' ? 1 : Infinity;
    return Math.min(
      most,
      Math.max(0, ...[...groupBy(steps, conditionOf).values()].map(({ length }) => length)),
    );
  });
  return !own.strategy && stepsLike(step, own).length > 0 && counts.reduce((a, b) => a + b, 0) > 1;
}

/** Whether a part of the name comes from what differs between the calls. */
function namesApart(calls: readonly WorkflowJob[], name: string): boolean {
  const wordsIn = (value: unknown) => JSON.stringify(value ?? '').split(/[^\w.-]+/);
  const matrix = JSON.stringify(calls.map(({ strategy }) => strategy));
  if (name !== 'default' && matrix.includes('${{')) return true;
  return name.split('/').some((part) => {
    const passing = calls.filter((call) => wordsIn(call.with).includes(part)).length;
    return wordsIn(matrix).includes(part) || (passing > 0 && passing < calls.length);
  });
}

async function hasTwinCall(
  step: Step,
  jobs: Record<string, WorkflowJob>,
  names: readonly string[],
  read: ReadJobs,
): Promise<boolean> {
  const calling = Object.values(jobs).filter(({ uses }) => uses !== undefined);
  for (const calls of groupBy(calling, (job) => `${job.uses ?? ''} ${conditionOf(job)}`).values()) {
    const { uses = '', strategy } = calls[0];
    if (calls.length === 1 && !strategy) continue;
    const called = uses.startsWith('./') ? await read(uses.slice(2)) : undefined;
    const own = called?.[step.context.job];
    if (called && !own) continue;
    if (stepsLike(step, own).length > 0 || !names.every((name) => namesApart(calls, name)))
      return true;
  }
  return false;
}

interface Signs {
  /** This job writes a comment, through which jobs with the same name would find each other. */
  comments: boolean;
  /** This run already wrote the comment, so it is worth reading the workflow from GitHub. */
  isRepeated: boolean;
}

export async function hasTwin(
  step: Step,
  names: readonly string[],
  { comments, isRepeated }: Signs,
): Promise<boolean> {
  for (const read of [jobsInCheckout(step), ...(isRepeated ? [jobsOnGitHub(step)] : [])]) {
    const jobs = await read(pathOfWorkflow(step));
    if (!jobs) continue;
    const own = jobs[step.context.job];
    return own?.steps
      ? !comments && hasTwinStep(step, jobs, own)
      : hasTwinCall(step, jobs, names, read);
  }
  return false;
}
