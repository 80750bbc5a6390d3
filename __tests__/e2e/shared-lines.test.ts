/* Jobs without `name` that destroy a database of one name, on staging and on prod. */
import { describe, expect, test } from '@jest/globals';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { approvalLines, runAction, standIn, type Job } from '../support/action.js';
import { pushEvent } from '../support/events.js';
import type { StandIn } from '../support/github/server.js';
import { PULL, REPOSITORY, sha, WORKFLOW_BOT } from '../support/github/state.js';
import { destroyed } from '../support/harm.js';
import { creating, onPlan, summarized } from '../support/jobs.js';
import { FIXTURES, planJson } from '../support/plans.js';

const dropping = (name = 'app', ids = {}) =>
  planJson([destroyed(`postgresql_database.${name}`, { id: name, ...ids })]);
const REFUSED = { verdict: 'blocked', problems: [expect.stringContaining('its own `name`')] };

async function review(
  github: StandIn,
  job: string,
  plan: object | string = dropping(),
  rest: Job = {},
) {
  const env = { GITHUB_JOB: job, ...rest.env };
  return (await runAction(github, onPlan(plan, rest.inputs, { ...rest, env }))).report;
}

function verify(github: StandIn, inputs = {}, files = {}) {
  github.merge(PULL, sha('c'));
  const env = {
    GITHUB_WORKFLOW_REF: `${REPOSITORY}/.github/workflows/apply.yml@refs/heads/main`,
  };
  return review(github, 'apply', dropping(), {
    inputs: { mode: 'verify', ...inputs },
    env,
    files,
    event: pushEvent(github, sha('c')),
  });
}

const approve = (github: StandIn) =>
  github.addComment('reviewer', approvalLines(github.ownComments()[0].body).join('\n'));

async function approvedOnStaging() {
  const github = await standIn();
  await review(github, 'staging');
  approve(github);
  return github;
}

const workflow = (file: string, jobs: object) => ({
  [`.github/workflows/${file}`]: JSON.stringify({ jobs }),
});

test('one job passes, and `verify` in another workflow finds its approval', async () => {
  const github = await approvedOnStaging();
  expect((await review(github, 'staging')).verdict).toBe('pass');
  expect((await verify(github)).verdict).toBe('pass');
});

test('two jobs are refused, offer no line, and `verify` refuses too', async () => {
  const github = await approvedOnStaging();
  expect(await review(github, 'prod')).toMatchObject(REFUSED);
  expect(await review(github, 'staging')).toMatchObject(REFUSED);
  expect(github.ownComments().flatMap(({ body }) => approvalLines(body))).toEqual([]);
  expect(await verify(github)).toMatchObject(REFUSED);
});

test('with the names that it asks for, each needs its own line', async () => {
  const github = await approvedOnStaging();
  await review(github, 'prod');
  const named = (name: string) => review(github, name, dropping(), { inputs: { name } });
  github.addComment('reviewer', (await named('staging')).plans[0].approvals[0].line);
  expect((await named('staging')).verdict).toBe('pass');
  expect((await named('prod')).verdict).toBe('needs-approval');
  expect((await verify(github, { name: 'staging' })).verdict).toBe('pass');
});

test('a line from an earlier push does not pass to the other job', async () => {
  const github = await approvedOnStaging();
  await review(github, 'staging', creating('a'));
  expect(await review(github, 'prod')).toMatchObject(REFUSED);
});

test('nor to a job without a comment, or a gate with a saved review', async () => {
  const github = await approvedOnStaging();
  expect(await review(github, 'prod', dropping(), { inputs: { comment: 'never' } })).toMatchObject(
    REFUSED,
  );
  expect(await review(github, 'gate', await summarized(github, '', dropping()))).toMatchObject(
    REFUSED,
  );
});

test('a second step of one job is refused, and a renamed step in a later run is not', async () => {
  const github = await approvedOnStaging();
  const step = (id: string, run: string) =>
    review(github, 'staging', dropping(), { env: { GITHUB_ACTION: id, GITHUB_RUN_ID: run } });
  expect((await step('first', '501')).verdict).toBe('pass');
  expect(await step('second', '501')).toMatchObject(REFUSED);
});

test('a renamed job passes once the old comment is deleted, as it is told', async () => {
  const github = await approvedOnStaging();
  expect((await review(github, 'plan')).problems[0]).toContain('delete its comment');
  github.comments.shift();
  expect((await review(github, 'plan')).verdict).toBe('pass');
});

test('jobs with other objects, unique ids or matrix values are left alone', async () => {
  const github = await approvedOnStaging();
  const verdicts = [
    await review(github, 'other', dropping('reports')),
    await review(github, 'a', dropping('app', { arn: 'arn:aws:x' })),
    await review(github, 'b', dropping('app', { arn: 'arn:aws:x' })),
    await review(github, 'staging', dropping(), { inputs: { matrix: '{"env":"prod"}' } }),
  ].map(({ verdict }) => verdict);
  expect(verdicts).toEqual(Array(4).fill('needs-approval'));
});

test("a stranger's copy of the comment blocks nothing", async () => {
  const github = await approvedOnStaging();
  github.addComment('stranger', github.ownComments()[0].body.replace('staging', 'prod'));
  expect((await review(github, 'staging')).verdict).toBe('pass');
});

test('a stored comment is still understood', async () => {
  const github = await standIn();
  github.addComment(
    WORKFLOW_BOT,
    readFileSync(join(FIXTURES, 'formats', 'shown-comment.md'), 'utf8'),
  );
  expect(await review(github, 'prod')).toMatchObject(REFUSED);
});

describe("the workflow's file", () => {
  const job = (inputs: object, rest = {}) => ({
    steps: [{ uses: 'acme/plangate@v1', with: { plan: 'plan.json', ...inputs } }],
    ...rest,
  });
  const call = (inputs: object, rest = {}) => ({
    uses: './.github/workflows/tf.yml',
    with: inputs,
    ...rest,
  });
  const byEnvironment = { a: call({ env: 'staging' }), b: call({ env: 'prod' }) };
  const matrix = (env: unknown) => ({
    a: call({ env: '${{ matrix.env }}' }, { strategy: { matrix: { env } } }),
  });

  test.each([
    ['two equal calls', 'plan.json', 'plan.json', byEnvironment, 'blocked'],
    ['calls on one folder', 'infra/plan.json', 'infra/plan.json', byEnvironment, 'blocked'],
    [
      'a matrix of calls on one folder',
      'infra/plan.json',
      'infra/plan.json',
      matrix('${{ x }}'),
      'blocked',
    ],
    [
      'calls that pass one folder',
      'infra/plan.json',
      '${{ x }}',
      { a: call({ dir: 'infra', env: 'a' }), b: call({ dir: 'infra', env: 'b' }) },
      'blocked',
    ],
    [
      'calls on their own folders',
      'envs/prod/plan.json',
      '${{ x }}',
      byEnvironment,
      'needs-approval',
    ],
    [
      'a matrix of folders',
      'envs/prod/plan.json',
      '${{ x }}',
      matrix(['dev', 'prod']),
      'needs-approval',
    ],
    ['one call', 'plan.json', 'plan.json', { a: call({}) }, 'needs-approval'],
    [
      'calls under different conditions',
      'plan.json',
      'plan.json',
      { a: call({}, { if: 'a' }), b: call({}, { if: 'b' }) },
      'needs-approval',
    ],
  ])('with %s', async (_, plan, written, callers, verdict) => {
    const github = await standIn();
    const files = {
      [plan]: dropping(),
      ...workflow('plan.yml', callers),
      ...workflow('tf.yml', { gate: job({ plan: written }) }),
    };
    const { report } = await runAction(github, { files, inputs: { plan } });
    expect(report.verdict).toBe(verdict);
  });

  test('is read from GitHub where a run without a checkout writes its comment twice', async () => {
    const github = await approvedOnStaging();
    github.files[sha('e')] = workflow('plan.yml', byEnvironment);
    expect(await review(github, 'staging')).toMatchObject(REFUSED);
  });

  test('shows two jobs that post no comment', async () => {
    const files = workflow('plan.yml', { staging: job({}), prod: job({}) });
    const rest = { files, inputs: { comment: 'never' } };
    expect(await review(await standIn(), 'prod', dropping(), rest)).toMatchObject(REFUSED);
  });

  test.each([
    ['a', 'blocked'],
    ['b', 'needs-approval'],
  ])('tells steps apart by their conditions: `a` and `%s`', async (second, verdict) => {
    const [step] = job({}).steps;
    const steps = ['a', second].map((condition) => ({ ...step, if: condition }));
    const rest = { files: workflow('plan.yml', { prod: { steps } }), inputs: { comment: 'never' } };
    expect((await review(await standIn(), 'prod', dropping(), rest)).verdict).toBe(verdict);
  });

  const verifying = job({ mode: 'verify' });
  test.each([
    ['two apply jobs', { apply: verifying, prod: verifying }, 'blocked'],
    [
      'one apply job with rounds',
      { apply: { steps: [...verifying.steps, ...verifying.steps] } },
      'pass',
    ],
    [
      'an apply job for each branch',
      { apply: { ...verifying, if: 'a' }, prod: { ...verifying, if: 'b' } },
      'pass',
    ],
    [
      'a named apply job beside it',
      { apply: verifying, prod: job({ mode: 'verify', name: 'prod' }) },
      'pass',
    ],
  ])('with %s', async (_, jobs, verdict) => {
    expect((await verify(await approvedOnStaging(), {}, workflow('apply.yml', jobs))).verdict).toBe(
      verdict,
    );
  });
});
