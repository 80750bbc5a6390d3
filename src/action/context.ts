/* What the event says about this run. A re-run sees the original event, however old. */
import { resolve } from 'node:path';
import { InputError } from '../model/errors.js';
import { quote } from '../model/prose.js';
import type { Inputs } from './inputs.js';
import { findRepository, type Repository } from './repository.js';
import { testMergeOf } from './test-merge.js';

interface Post {
  body?: string | null;
  state?: string;
  user?: { login: string; type?: string } | null;
}

/** The parts of an event's payload that are read. Which of them are there depends on the event. */
export interface Payload {
  action?: string;
  before?: string;
  after?: string;
  repository?: { private?: boolean; visibility?: string; default_branch?: string };
  pull_request?: {
    number: number;
    head?: { sha?: string; repo?: { full_name?: string } | null };
    base?: { sha?: string; ref?: string };
    /** `stack.base` is the branch that the whole stack merges into. */
    stack?: { base?: { ref?: string } } | null;
    user?: { login?: string } | null;
    merged?: boolean;
    merge_commit_sha?: string | null;
  };
  issue?: { number: number; pull_request?: object };
  comment?: Post;
  review?: Post;
  changes?: { body?: { from?: string } };
  merge_group?: {
    head_ref?: string;
    base_ref?: string;
    base_sha?: string;
    head_commit?: { timestamp?: string };
  };
  workflow_run?: { id: number; head_sha: string; head_branch?: string | null };
}

export interface Context {
  eventName?: string;
  payload: Payload;
  repo: { owner: string; repo: string };
  apiUrl: string;
  graphqlUrl: string;
  /** Paths in inputs, and default plan names, are relative to this folder. */
  workspace: string;
  /** The paths that GitHub sends and receives are relative to the repository's top. */
  repository: Repository;
  /** The workflow's file name, and the job's id in it. */
  workflow: string;
  job: string;
  /** The commit that the workflow's file was read from. */
  workflowCommit?: string;
  runId?: string;
  runAttempt?: number;
  runUrl?: string;
  repoUrl: string;
  /** From the input `pull-request`, or else from the event. */
  pullRequest?: number;
  /** The commit under review: a pull request's head rather than its test merge. */
  commit?: string;
  /** Whether `commit` is a pull request's head, so that a later push outdates this run. */
  followsHead: boolean;
  /** The commit whose files were planned, and whose lines the review names. */
  sourceCommit?: string;
  /** `sourceCommit`, where that is a pull request's test merge. */
  testMerge?: string;
  /** The branch that was pushed to or dispatched on. */
  branch?: string;
  /** The tag that was pushed or dispatched on. */
  tag?: string;
  fromFork: boolean;
}

export async function readContext(inputs: Inputs): Promise<Context> {
  // The toolkit parses the event as it loads, and that can fail.
  const { context: event } = await import('@actions/github');
  const { env } = process;
  if (!env.GITHUB_REPOSITORY) {
    throw new InputError(
      `${quote('GITHUB_REPOSITORY')} is not set. Outside a workflow, use ${quote('plangate review')}.`,
    );
  }
  const payload = event.payload as Payload;
  const { pull_request: pull, issue, workflow_run: trigger } = payload;
  const repoUrl = `${event.serverUrl}/${env.GITHUB_REPOSITORY}`;
  const head = pull?.head?.sha ?? trigger?.head_sha;
  const headRepo = pull?.head?.repo?.full_name;
  const workspace = resolve(env.GITHUB_WORKSPACE ?? '.');
  const commit = head ?? env.GITHUB_SHA ?? payload.after;
  const workflow =
    /\.github\/workflows\/(.+?\.ya?ml)@/.exec(env.GITHUB_WORKFLOW_REF ?? '')?.[1] ??
    env.GITHUB_WORKFLOW ??
    'workflow';
  const hints = [inputs.source, ...inputs.plan.map((spec) => spec.replace(/^[^=]*=/, ''))];
  const repository = findRepository(
    workspace,
    hints.filter((hint) => hint !== undefined),
    { name: env.GITHUB_REPOSITORY, commits: [commit, env.GITHUB_SHA], workflow },
  );
  const testMerge = testMergeOf(repository.top);
  return {
    eventName: env.GITHUB_EVENT_NAME,
    payload,
    repo: event.repo,
    apiUrl: event.apiUrl,
    // Never fall back to github.com when the REST address names another server.
    graphqlUrl: env.GITHUB_GRAPHQL_URL ?? `${event.apiUrl.replace(/(\/v3)?\/?$/, '')}/graphql`,
    workspace,
    repository,
    workflow,
    job: env.GITHUB_JOB ?? 'job',
    workflowCommit: env.GITHUB_WORKFLOW_SHA ?? env.GITHUB_SHA,
    runId: env.GITHUB_RUN_ID,
    runAttempt: Number(env.GITHUB_RUN_ATTEMPT) || undefined,
    runUrl: env.GITHUB_RUN_ID && `${repoUrl}/actions/runs/${env.GITHUB_RUN_ID}`,
    repoUrl,
    pullRequest: inputs.pullRequest ?? pull?.number ?? (issue?.pull_request && issue.number),
    commit,
    followsHead: head !== undefined,
    sourceCommit: testMerge ?? commit,
    testMerge,
    branch: trigger?.head_branch ?? /^refs\/heads\/(.+)/.exec(env.GITHUB_REF ?? '')?.[1],
    tag: /^refs\/tags\/(.+)/.exec(env.GITHUB_REF ?? '')?.[1],
    fromFork: headRepo !== undefined && headRepo !== env.GITHUB_REPOSITORY,
  };
}
