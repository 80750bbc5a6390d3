import { expect, test } from '@jest/globals';
import { approvalLines, runAction, standIn, type Job } from '../support/action.js';
import { pushEvent } from '../support/events.js';
import { HEAD, PULL, sha } from '../support/github/state.js';
import { creating, onPlan, replacing } from '../support/jobs.js';

const DFLOOK = '.dflook-terraform-github-actions';
const RUN = { GITHUB_RUN_ID: '18170960955' };

function inFolders(folders: string[], rest: Job = {}): Job {
  const paths = folders.map((folder) => `${folder}/plan.json`);
  const files = { ...Object.fromEntries(paths.map((it) => [it, replacing('a')])), ...rest.files };
  return { env: RUN, ...rest, files, inputs: { plan: paths.join('\n'), ...rest.inputs } };
}

test("an approval of a plan in dflook's random folder lasts until the apply, in one comment", async () => {
  const github = await standIn();
  await runAction(github, inFolders([`${DFLOOK}/qwhzkcpa`]));
  github.addComment('reviewer', approvalLines(github.ownComments()[0].body)[0]);
  expect((await runAction(github, inFolders([`${DFLOOK}/mdoeyxtb`]))).exitCode).toBe(0);
  expect(github.ownComments()).toHaveLength(1);
  github.merge(PULL, sha('f'));
  const apply = { inputs: { mode: 'verify' }, event: pushEvent(github, sha('f')) };
  expect((await runAction(github, inFolders([`${DFLOOK}/ufnrlsgi`], apply))).exitCode).toBe(0);
});

test.each<[string[], string[], Job?]>([
  [['tmp.Xk3mPq9zLw/prod'], ['prod']],
  [
    ['out/18170960955/dev', 'out/18170960955/prod'],
    ['out/dev', 'out/prod'],
  ],
  [['plans/prod-4f2a9c1'], ['plans/prod']],
  [['plans/20270102141500_prod'], ['plans/prod']],
  [['tfaction-a8Zq1K'], ['tfaction']],
  // These last, and keep the names that they had.
  [
    ['plans/123456789012', 'plans/eu-west-1', 'plans/myApp2'],
    ['plans/123456789012', 'plans/eu-west-1', 'plans/myApp2'],
  ],
  [['plans/3f9a1c07-be52-4d84-a60c-1e7b291d04be'], ['plans/3f9a1c07-be52-4d84-a60c-1e7b291d04be']],
  [
    ['plans/4f2a9c1', 'plans/5e3b8d2'],
    ['plans/4f2a9c1', 'plans/5e3b8d2'],
  ],
  [['stacks/4f2a9c1'], ['stacks/4f2a9c1'], { files: { 'stacks/4f2a9c1/main.tf': '' } }],
  [['plans/4f2a9c1'], ['plans/4f2a9c1/4f2a9c1'], { inputs: { matrix: '{"id":"4f2a9c1"}' } }],
])('plans in %j are named %j', async (...[folders, names, rest]) => {
  const { report } = await runAction(await standIn(), inFolders(folders, rest));
  expect(report.plans.map(({ name }) => name).sort()).toEqual(names);
  expect(report.verdict).toBe('needs-approval');
});

test.each<[string, Job]>([
  ['two random folders', inFolders([`${DFLOOK}/qwhzkcpa`, `${DFLOOK}/mdoeyxtb`])],
  ["the run's id", onPlan(replacing('a'), { name: 'prod-18170960955' }, { env: RUN })],
  ['the commit', onPlan(replacing('a'), { name: `prod-${HEAD.slice(0, 7)}` })],
])('a name that holds %s is refused, and no line is offered', async (_, job) => {
  const { report, summary } = await runAction(await standIn(), job);
  expect(report.verdict).toBe('blocked');
  expect(report.problems[0]).toMatch(/differs from run to run.*`name`/);
  expect(approvalLines(summary)).toEqual([]);
});

test('a plan that needs no approval may have any name', async () => {
  const job = onPlan(creating('a'), { name: 'prod-18170960955' }, { env: RUN });
  expect((await runAction(await standIn(), job)).exitCode).toBe(0);
});

const OTHER_NAME =
  /posted under the plan name `plans\/qwhzkc`.*named `plans\/mdoeyx`.*fixed `name`/;

test('a random name that looks like any other is pointed out once it voids an approval', async () => {
  const github = await standIn();
  github.files[sha('e')] = { '.github/workflows/plan.yml': 'jobs: { gate: { steps: [] } }' };
  const approve = () =>
    github.addComment('reviewer', approvalLines(github.ownComments()[0].body)[0]);
  await runAction(github, inFolders(['plans/qwhzkc']));
  approve();
  expect((await runAction(github, inFolders(['plans/mdoeyx']))).exitCode).toBe(1);
  expect(github.ownComments().map(({ body }) => body)).toEqual([expect.stringMatching(OTHER_NAME)]);

  const named = (folder: string) => inFolders([folder], { inputs: { name: 'prod' } });
  await runAction(github, named('plans/ufnrls'));
  github.addComment('reviewer', approvalLines(github.ownComments().at(-1)!.body)[0]);
  expect((await runAction(github, named('plans/gibtac'))).exitCode).toBe(0);
});

test("an approval of the same change in another job's plan is no sign of a new name", async () => {
  const github = await standIn();
  const run = (name: string) => runAction(github, onPlan(replacing('a'), { name }));
  await run('staging');
  await run('prod');
  github.addComment('reviewer', approvalLines(github.ownComments()[0].body)[0]);
  const { report } = await run('prod');
  expect(report.verdict).toBe('needs-approval');
  expect(report.notices.join()).not.toContain('posted under');
});
