/* `init` in a repository that runs Terraform already. */
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { parse, stringify } from 'yaml';
import { runAction, standIn } from '../support/action.js';
import { runCli } from '../support/bundle.js';
import { sourceTree } from '../support/checkout.js';
import { replacing } from '../support/jobs.js';
import { backend, commit, git } from '../support/repository.js';

const uses = 'OWNER/plangate@v1';
const env = { PATH: process.env.PATH! };
const permissions = { actions: 'read', contents: 'read', 'pull-requests': 'write' };
const workflow = (on: unknown, jobs: object) => stringify({ on, permissions, jobs });
const oneJob = (on: unknown, ...steps: object[]) => workflow(on, { tf: { steps } });

function init(workflows: Record<string, string>, more = {}, ...args: string[]) {
  const named = Object.entries(workflows).map(([name, it]) => [
    `.github/workflows/${name}.yml`,
    it,
  ]);
  const cwd = sourceTree({ 'infra/main.tf': backend(), ...Object.fromEntries(named), ...more });
  const { stdout, status } = runCli(['init', ...args], { cwd });
  expect(status).toBe(0);
  return {
    stdout,
    steps: (stdout.match(/(?:^ {4}.*\n)+/gm) ?? []).map((block) => parse(block)),
    written: readdirSync(join(cwd, '.github/workflows')).flatMap(
      (name) => /^plangate-(\w+)/.exec(name)?.[1] ?? [],
    ),
  };
}

test('one job for pull requests and pushes gets one step, and no second pipeline', () => {
  const { stdout, steps, written } = init({
    ci: oneJob(
      ['pull_request', 'push'],
      { uses: 'hashicorp/setup-terraform@v4' },
      { name: 'Plan', run: 'cd infra\nterraform plan \\\n  -out tf.plan 2>&1 | tee log' },
      { if: "github.ref == 'refs/heads/main'", run: 'terraform -chdir=infra apply tf.plan' },
    ),
  });
  expect(written).toEqual(['relay']);
  expect(stdout).toContain('`.github/workflows/ci.yml`, job `tf`, after the step `Plan`');
  expect(stdout).not.toMatch(/permissions|path filter/);
  expect(stdout).toContain('Limit `push`');
  expect(steps).toEqual([
    [
      { run: 'terraform-bin show -json tf.plan > plan.json', 'working-directory': 'infra' },
      { uses, with: { mode: 'auto', plan: 'infra/plan.json' } },
    ],
  ]);
});

test('a plan that another job of the run applies is verified where it is made, on any event', () => {
  const { steps } = init({
    ci: workflow(['pull_request', 'push', 'schedule'], {
      plan: { steps: [{ run: 'tofu plan -out=saved' }] },
      apply: { needs: 'plan', steps: [{ run: 'tofu apply -lock-timeout 5m saved' }] },
    }),
  });
  const mode = "${{ (github.event_name == 'schedule') && 'verify' || 'auto' }}";
  expect(steps).toEqual([
    [{ run: 'tofu show -json saved > plan.json' }, { uses, with: { mode, plan: 'plan.json' } }],
  ]);
});

test('an apply without a saved plan gets one, under the name that the review has', () => {
  const run = (verb: string) => ({
    run: `terraform ${verb} -var-file envs/\${{ matrix.env || 'dev' }}.tfvars`,
  });
  const job = (verb: string) => ({ tf: { strategy: { matrix: {} }, steps: [run(verb)] } });
  const { stdout, steps } = init({
    plan: workflow(['pull_request', 'push'], job('plan')),
    apply: workflow('push', job('apply -auto-approve')),
  });
  const inputs = { name: "${{ matrix.env || 'dev' }}", plan: 'plan.json' };
  const show = 'terraform show -json tfplan > plan.json';
  const guard = { if: "github.event_name != 'push'" };
  expect(stdout).toMatch(/add `-out=tfplan` to the plan.*run `terraform apply tfplan`/s);
  expect(steps).toEqual([
    [
      { ...guard, run: show },
      { ...guard, uses, with: inputs },
    ],
    [
      {
        run: `terraform plan -input=false -var-file=envs/\${{ matrix.env || 'dev' }}.tfvars -out=tfplan\n${show}\n`,
      },
      { uses, with: { mode: 'verify', ...inputs } },
    ],
  ]);
});

test.each([true, undefined])("dflook's actions, with `auto_approve: %s`", (auto_approve) => {
  const given = { path: './infra', workspace: 'prod' };
  const { stdout, steps } = init({
    plan: oneJob('pull_request', { uses: 'dflook/terraform-plan@v2', with: given }),
    apply: oneJob('push', { uses: 'dflook/terraform-apply@v2', with: { ...given, auto_approve } }),
  });
  const plan = '${{ steps.plan.outputs.json_plan_path }}';
  const inputs = { name: 'infra/prod', plan, source: 'infra' };
  expect(steps).toEqual([
    [{ uses, with: inputs }],
    [
      {
        id: 'plan-to-apply',
        uses: 'dflook/terraform-plan@v2',
        with: { ...given, add_github_comment: false },
      },
      {
        uses,
        with: { mode: 'verify', ...inputs, plan: plan.replace('.plan.', '.plan-to-apply.') },
      },
    ],
  ]);
  expect(stdout.includes('`plan_path: ')).toBe(auto_approve === true);
});

test('tfaction in a called workflow, whose caller must grant the permissions too', () => {
  const step = (action: string) => ({
    id: 'x',
    uses: 'suzuki-shunsuke/tfaction@v2',
    with: { action },
  });
  const { stdout, steps } = init({
    test: workflow(
      { pull_request_target: { paths: ['infra/**'] } },
      { call: { permissions: {}, uses: './.github/workflows/called.yml' } },
    ),
    called: oneJob('workflow_call', step('setup'), step('plan')),
    apply: oneJob('push', step('apply')),
  });
  expect(steps).toMatchObject([[{ with: { plan: '${{ steps.x.outputs.plan_json }}' } }]]);
  expect(stdout).toMatch(
    /In `test.yml`, the `permissions`.*path filter.*no place for `mode: verify`/s,
  );
});

test("dflook's apply takes the verified plan whenever an expression turns its own check off", () => {
  const step = { uses: 'dflook/terraform-apply@v2', with: { auto_approve: '${{ inputs.yes }}' } };
  expect(init({ apply: oneJob('push', step) }).stdout).toContain(
    "`plan_path: ${{ format('{0}', inputs.yes) == 'true' && steps.plan-to-apply.outputs.plan_path || '' }}`",
  );
});

describe('several plans in one job', () => {
  const cds = (directory: string, more = {}) => ({
    name: directory,
    if: `steps.changed.outputs.${directory}`,
    uses: 'cds-snc/terraform-plan@v5',
    with: { directory, ...more },
  });

  test('get one step that reviews those that were made', async () => {
    const { stdout, steps } = init({ ci: oneJob('pull_request', cds('dns'), cds('db')) });
    expect(stdout).toContain('after the step `db`');
    expect(stdout).not.toMatch(/more such step|same name\./);
    const inputs = { plan: 'dns/plan.json\ndb/plan.json\n', expect: '[]' };
    expect(steps).toEqual([[{ uses, with: inputs }]]);
    const files = { 'db/plan.json': replacing('a') };
    const { report } = await runAction(await standIn(), { inputs, files });
    expect(report).toMatchObject({ verdict: 'needs-approval', plans: [{ name: 'db' }] });
  });

  test('may not be absent if one can fail without stopping the job', () => {
    const lax = cds('db', { 'allow-failure': true });
    const { steps } = init({ ci: oneJob('pull_request', cds('dns'), lax) });
    expect(steps[0][0].with).toEqual({ plan: 'dns/plan.json\ndb/plan.json\n' });
  });

  test('are not reviewed under the condition of the first', () => {
    const plan = (dir: string) => ({ if: dir, run: `terraform -chdir=${dir} plan -out=p` });
    const { steps } = init({ ci: oneJob('pull_request', plan('a'), plan('b')) });
    expect(steps[0].map((step: any) => step.if)).toEqual(['a', undefined]);
  });

  test('need the environment in their names if another workflow plans the same folder', () => {
    const ci = oneJob('pull_request', cds('dns'), cds('db'));
    expect(init({ prod: ci, staging: ci }).stdout).toContain(
      '`prod.yml` and `staging.yml` review a plan of the same name',
    );
  });
});

describe('the check to require', () => {
  const steps = [{ run: 'terraform plan -out=p' }];
  const call = { uses: './.github/workflows/called.yml' };
  const printed = (tf: object) =>
    init({
      ci: workflow('pull_request', { first: {}, second: { needs: 'first' }, tf }),
      called: workflow('workflow_call', { plan: { steps } }),
    });

  test.each<[string, object, string[]]>([
    ['a computed matrix', { strategy: { matrix: '${{ fromJSON(vars.M) }}' }, steps }, ['tf']],
    ['a matrix with a condition', { if: 'x', strategy: { matrix: { a: [1] } }, steps }, ['tf']],
    ['a call with a condition', { if: 'x', ...call }, ['tf']],
    ['a job that a failure skips', { needs: 'second', steps }, ['second', 'first', 'tf']],
  ])('is a job that sums up %s', (_, tf, needs) => {
    expect(printed(tf).steps.at(-1)).toMatchObject({ 'ci-passed': { needs, if: 'always()' } });
  });

  test.each<[string, object]>([
    ['a fixed matrix', { strategy: { matrix: { a: [1] } }, steps }],
    ['a plain call', call],
    ['a job that always runs', { needs: 'second', if: 'always()', steps }],
  ])('is the own check of %s', (_, tf) => {
    expect(printed(tf).steps).toHaveLength(1);
  });

  test.each([true, false, undefined])('is not cancelled under `fail-fast: %s`', (value) => {
    const { stdout } = printed({ strategy: { matrix: { a: [1] }, 'fail-fast': value }, ...call });
    expect(stdout.includes('Set `fail-fast: false`')).toBe(value !== false);
  });
});

test.each([
  ['workflow_dispatch', true],
  [['push', 'workflow_dispatch'], false],
])('an apply on %j is said to have no approvals: %s', (on, isSaid) => {
  const { stdout } = init({ apply: oneJob(on, { run: 'terraform apply p' }) });
  expect(stdout.includes('No merge starts `apply.yml`')).toBe(isSaid);
});

test('only a job that verifies is asked for `actions: read`', () => {
  const file = (on: string, run: string) =>
    stringify({
      on,
      permissions: { ...permissions, actions: 'none' },
      jobs: { tf: { steps: [{ run }] } },
    });
  const { stdout } = init({
    plan: file('pull_request', 'terraform plan'),
    apply: file('push', 'terraform apply'),
  });
  expect(stdout.match(/`permissions` need `[\w: ]+`/g)).toEqual([
    '`permissions` need `actions: read`',
  ]);
});

test.each([
  ['echo "::add-mask::$ACCOUNT"', true],
  ['echo hello', false],
])('a job that runs `%s` is told of `mask`: %s', (run, isTold) => {
  const { stdout } = init({ ci: oneJob('pull_request', { run }, { run: 'terraform plan' }) });
  expect(stdout.includes('the input `mask`')).toBe(isTold);
});

test("all of Terragrunt's units", () => {
  const run = (verb: string) => ({
    run: `terragrunt run --all -- ${verb}`,
    'working-directory': 'live',
  });
  const { stdout, steps } = init({
    plan: oneJob('pull_request', run('plan')),
    apply: oneJob('push', run('apply')),
  });
  expect(stdout).toContain('--json-out-dir');
  expect(steps.map((some) => some.at(-1).with)).toEqual([
    { plan: 'live/**/tfplan.json' },
    { mode: 'verify', plan: 'live/**/tfplan.json' },
  ]);
});

test('a composite action is followed', () => {
  const steps = [{ run: 'terraform plan -out=p', 'working-directory': '${{ inputs.dir }}' }];
  const result = init(
    { ci: oneJob('pull_request', { uses: './.github/actions/tf' }) },
    { '.github/actions/tf/action.yml': stringify({ runs: { using: 'composite', steps } }) },
  );
  expect(result.steps).toMatchObject([
    [{ shell: 'bash' }, { with: { plan: '${{ inputs.dir }}/plan.json' } }],
  ]);
});

test("another repository's workflow is named once, as the place for the step", () => {
  const call = workflow('pull_request', {
    a: { uses: 'acme/ci/.github/workflows/tf-plan.yml@v1' },
  });
  const { stdout, steps, written } = init({ a: call, b: call });
  expect(stdout).toMatch(
    /`acme\/ci\/.github\/workflows\/tf-plan.yml`.*cannot go in this repository/,
  );
  expect([steps.length, written]).toEqual([1, ['relay']]);
});

describe('where nothing plans pull requests', () => {
  const APPLIES = 'apply:\n\tterraform apply -auto-approve\n';
  test.each<[string, Record<string, string>, object]>([
    ['deploy.yml', { deploy: oneJob('push', { run: 'terraform apply -auto-approve' }) }, {}],
    ['deploy.yml', { deploy: oneJob('push', { run: 'make apply' }) }, { Makefile: APPLIES }],
    ['deploy.yml', { deploy: oneJob('push', { run: 'bash bin/go.sh' }) }, { 'bin/go.sh': APPLIES }],
    ['deploy.yml', { deploy: oneJob('push', { uses: 'acme/terraform-apply@v1' }) }, {}],
    ['deploy.yml', { deploy: 'jobs: [\n run: terraform apply' }, {}],
    ['atlantis.yaml', {}, { 'atlantis.yaml': 'version: 3' }],
    ['.gitlab-ci.yml', {}, { '.gitlab-ci.yml': APPLIES }],
  ])('an apply in %s gets no second one (%#)', (file, workflows, more) => {
    const { stdout, written } = init(workflows, more);
    expect(written).toEqual(['plan', 'relay']);
    expect(stdout).toMatch(new RegExp(`is applied by \`\\S*${file}\` already`));
  });

  test.each<[string, object]>([
    ['checks', { run: 'terraform fmt -check && terraform validate' }],
    ['talk', { run: 'echo "Run terraform apply next"\n# terraform plan' }],
    ['a refresh', { run: 'terraform apply -refresh-only' }],
    ['another tool', { run: 'kubectl apply -f terraform/ && make apply' }],
    ['a linter', { uses: 'acme/terraform-lint-review@v1' }],
  ])('a workflow with only %s is no pipeline', (_, step) => {
    const { written } = init({ ci: oneJob(['pull_request', 'push'], step) });
    expect(written).toEqual(['apply', 'plan', 'relay']);
  });
});

test('what is there already is not offered again', () => {
  const { stdout, steps, written } = init({
    ci: oneJob('pull_request', { run: 'terraform plan -out=p' }, { uses }),
    wake: oneJob('issue_comment', { uses, with: { mode: 'relay' } }),
  });
  expect([steps, written]).toEqual([[], []]);
  expect(stdout).toMatch(/wake.yml` has one.*has Plangate's step already/s);
});

test('`--new-pipeline` writes all the workflows, and says to remove the old apply', () => {
  const ci = oneJob(['pull_request', 'push'], { run: 'terraform plan -out=p; terraform apply p' });
  const { stdout, written } = init({ ci }, {}, '--new-pipeline');
  expect(written).toEqual(['apply', 'plan', 'relay']);
  expect(stdout).toContain('Remove the apply from `.github/workflows/ci.yml`');
});

test('in a subfolder it writes at the top, and its command adds what git ignores', () => {
  const top = sourceTree({
    'a/main.tf': backend('a'),
    'b/main.tf': backend('b'),
    '.gitignore': 'plan*',
  });
  commit(top);
  const { stdout } = runCli(['init'], { cwd: join(top, 'a'), env });
  expect(stdout).toContain('Found 2 roots');
  expect(existsSync(join(top, 'a/.github'))).toBe(false);
  git(top, .../`git (add --force .*?)`/.exec(stdout)![1].split(' '));
  expect(git(top, 'diff', '--cached', '--name-only').split('\n')).toHaveLength(4);
});

test('it says nothing of git where nothing is ignored', () => {
  const cwd = sourceTree({ 'main.tf': backend(), '.gitignore': 'plan.json' });
  commit(cwd);
  expect(runCli(['init'], { cwd, env }).stdout).not.toContain('Git ignores');
});

test('a workflow that cannot be read is named', () => {
  const { stdout } = init({ ci: 'jobs: [\n run: terraform plan' });
  expect(stdout).toContain('`.github/workflows/ci.yml` is not a valid workflow');
});

test("Plangate's inputs stand on one line, unless that would be too long", () => {
  const printed = (path: string) =>
    init({ plan: oneJob('pull_request', { uses: 'dflook/terraform-plan@v2', with: { path } }) });
  expect(printed('infra').stdout).toContain(
    "with: { name: infra, plan: '${{ steps.plan.outputs.json_plan_path }}', source: infra }\n",
  );
  const long = `infra/${'a'.repeat(60)}`;
  expect(printed(long).stdout).toContain(`with:\n        name: ${long}\n`);
});
