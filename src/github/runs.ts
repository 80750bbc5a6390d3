/* Workflow runs, their jobs, and re-runs. */
import * as z from 'zod';
import { batched } from '../model/collections.js';
import { quote } from '../model/prose.js';
import type { GitHub } from './client.js';
import { ifMissing } from './failure.js';
import { checked, dataOf, itemsOf, word } from './replies.js';

const needs = 'actions: write';

const RUN = z.lazy(() =>
  z.object({
    id: z.int(),
    /** The workflow's file. That of a required workflow ends in `@REF`. */
    path: z.string().optional(),
    event: z.string().optional(),
    status: z.string().nullish(),
    conclusion: z.string().nullish(),
    created_at: z.string().optional(),
    run_attempt: z.int().optional(),
    head_sha: z.string().optional(),
    head_branch: z.string().nullish(),
    /** Null once a fork is deleted. */
    head_repository: z.object({ full_name: word }).nullish(),
  }),
);
export type Run = z.infer<typeof RUN>;

const JOB = z.lazy(() =>
  z.object({
    id: z.int(),
    node_id: z.string().optional(),
    name: word,
    status: z.string().optional(),
    conclusion: z.string().nullish(),
    /** Each attempt gives every job a new id, but only a job that runs again gets a new time. */
    started_at: z.string().nullish(),
  }),
);
export type Job = z.infer<typeof JOB>;

/** Where a pull request's commits come from. Two pull requests can share a commit. */
export interface Head {
  sha: string;
  ref: string;
  repo?: { full_name: string } | null;
}

/** A missing field matches anything, because a needless re-run is harmless. */
const agree = (a: unknown, b: unknown) => a === undefined || b === undefined || a === b;

export const fileOf = ({ path = '' }: Run) => path.replace(/@.*/, '').replace(/.*\//, '');

/** The runs for a pull request's head, of one workflow or of all. The newest is first. */
export async function runsOfHead(github: GitHub, head: Head, workflow?: string): Promise<Run[]> {
  const to = `list the runs${workflow === undefined ? '' : ` of ${quote(workflow)}`}`;
  const filter = { ...github.repo, head_sha: head.sha, per_page: 100 };
  const runs = await github.call({ to, needs }, ({ paginate, rest: { actions } }) =>
    itemsOf(
      workflow === undefined
        ? paginate(actions.listWorkflowRunsForRepo, filter)
        : paginate(actions.listWorkflowRuns, { ...filter, workflow_id: workflow }),
      RUN,
    ),
  );
  return runs
    .filter(
      ({ head_sha, head_branch, head_repository: repo }) =>
        agree(head_sha, head.sha) &&
        agree(head_branch, head.ref) &&
        agree(repo && repo.full_name, head.repo && head.repo.full_name),
    )
    .map((run) => ({ path: workflow, ...run }))
    .sort((a, b) => b.id - a.id);
}

export function getRun(github: GitHub, id: number): Promise<Run | undefined> {
  return github
    .call({ to: `read run ${id}`, needs }, ({ rest }) =>
      dataOf(rest.actions.getWorkflowRun({ ...github.repo, run_id: id }), RUN),
    )
    .catch(ifMissing);
}

/** The jobs of the run's latest attempt, or of all its attempts. */
export function listJobs(github: GitHub, run: Run, filter: 'latest' | 'all'): Promise<Job[]> {
  return github.call({ to: 'list the jobs', needs }, (octokit) =>
    itemsOf(
      octokit.paginate(octokit.rest.actions.listJobsForWorkflowRun, {
        ...github.repo,
        run_id: run.id,
        filter,
        per_page: 100,
      }),
      JOB,
    ),
  );
}

/** A job is a check run, and has at most 50 annotations. */
const ANNOTATIONS = `
query ($ids: [ID!]!) {
  nodes(ids: $ids) { ... on CheckRun { name annotations(first: 50) { nodes { message } } } }
}`;
const ANNOTATED = z.lazy(() =>
  z.object({
    name: word,
    annotations: z.object({ nodes: z.array(z.object({ message: z.string() })) }).nullable(),
  }),
);

/** The annotations of these jobs. REST would take a call for each job. */
export async function annotationsOfJobs(github: GitHub, jobs: readonly Job[]) {
  const purpose = { to: "read the jobs' annotations", needs: 'checks: read' };
  const reply = z.object({ nodes: z.array(ANNOTATED) });
  const found: { job: string; message: string }[] = [];
  for (const batch of jobs.length > 0 ? batched(jobs, 100) : []) {
    const ids = batch.map(({ node_id }) => node_id);
    for (const { name, annotations } of (await github.graphql(purpose, ANNOTATIONS, reply, { ids }))
      .nodes) {
      found.push(...(annotations?.nodes ?? []).map(({ message }) => ({ job: name, message })));
    }
  }
  return found;
}

const created = ({ status }: { status: number }) => checked(status, z.int().gt(200));

export async function rerunJob(github: GitHub, job: Job): Promise<void> {
  await github.call({ to: `re-run ${quote(job.name)}`, needs }, ({ rest }) =>
    rest.actions.reRunJobForWorkflowRun({ ...github.repo, job_id: job.id }).then(created),
  );
}

export async function rerunFailedJobs(github: GitHub, run: Run): Promise<void> {
  await github.call({ to: `re-run the failed jobs of ${quote(fileOf(run))}`, needs }, ({ rest }) =>
    rest.actions.reRunWorkflowFailedJobs({ ...github.repo, run_id: run.id }).then(created),
  );
}
