/* The jobs of a repository's workflows, with the events that reach them. Nothing is evaluated. */
import { addTo, unique } from '../../model/collections.js';
import { filesLike, joined, type Tree } from '../../roots/tree.js';
import { parseWorkflow, type WorkflowJob, type WorkflowStep } from '../../source/workflow.js';

export type Step = WorkflowStep;

export interface Job {
  file: string;
  /** Absent for a composite action, which counts as one job. */
  id?: string;
  steps: Step[];
  /** The workflow that it calls. */
  uses?: string;
  if?: string;
  needs: string[];
  /** The jobs that it needs, directly or not. */
  upstream: string[];
  hasMatrix: boolean;
  computesMatrix: boolean;
  /** One failure cancels the rest of its matrix. */
  failsFast: boolean;
  /** These three are merged with the workflow's. */
  permissions: WorkflowJob['permissions'];
  env: Record<string, string | undefined>;
  folder?: string;
  /** Its file's own events, without `workflow_call`. */
  on: string[];
  hasPathFilter: boolean;
  startsOnAnyPush: boolean;
  /** The jobs that call its file, directly or not. */
  callers: Job[];
}

function jobsIn(file: string, text: string): Job[] {
  const { on = {}, jobs = {}, runs } = parseWorkflow(text) ?? {};
  const all = runs ? [[undefined, runs] as const] : Object.entries(jobs);
  const upstreamOf = (needs: readonly string[] = []) => {
    const found = new Set(needs);
    for (const id of found) for (const next of jobs[id]?.needs ?? []) found.add(next);
    return [...found];
  };
  return all.map(([id, job]) => ({
    file,
    id,
    steps: job.steps ?? [],
    uses: job.uses,
    if: job.if,
    needs: job.needs ?? [],
    upstream: upstreamOf(job.needs),
    hasMatrix: job.strategy?.matrix !== undefined,
    computesMatrix: JSON.stringify(job.strategy?.matrix ?? '').includes('${{'),
    failsFast: job.strategy?.matrix !== undefined && job.strategy['fail-fast'] !== 'false',
    permissions: job.permissions,
    env: job.env ?? {},
    folder: job.defaults?.run['working-directory'],
    on: Object.keys(on).filter((event) => event !== 'workflow_call'),
    hasPathFilter: [on.pull_request, on.pull_request_target].some(
      (filters) => filters?.paths ?? filters?.['paths-ignore'],
    ),
    startsOnAnyPush: 'push' in on && !on.push?.branches && !on.push?.tags,
    callers: [],
  }));
}

/** The workflows and the folders of actions that a job uses from this repository. */
function localUses({ uses, steps }: Job): string[] {
  return [uses, ...steps.map((step) => step.uses)].flatMap((path) =>
    path && /^[.$]\//.test(path) ? joined('.', path.slice(2)) : [],
  );
}

export function readJobs(tree: Tree): Job[] {
  const jobs = filesLike(tree, /\.ya?ml$/, ['.github/workflows']).flatMap(({ path, text }) =>
    jobsIn(path, text),
  );
  const seen = new Set(jobs.map(({ file }) => file));
  for (const job of jobs) {
    for (const { path, text } of filesLike(tree, /^action\.ya?ml$/, localUses(job))) {
      if (!seen.has(path)) jobs.push(...jobsIn(path, text));
      seen.add(path);
    }
  }
  const callersOf = new Map<string, Job[]>();
  for (const job of jobs) {
    for (const path of localUses(job)) addTo(callersOf, path, job);
  }
  const direct = ({ file }: Job) => callersOf.get(file.replace(/\/action\.ya?ml$/, '')) ?? [];
  for (const job of jobs) {
    const callers = new Set(direct(job));
    for (const caller of callers) for (const next of direct(caller)) callers.add(next);
    job.callers = [...callers];
  }
  return jobs;
}

/** None for a workflow that nothing in this repository calls. */
export const eventsOf = (job: Job) => unique([job, ...job.callers].flatMap(({ on }) => on));
