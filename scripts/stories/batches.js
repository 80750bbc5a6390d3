// With over 200 roots, `init` writes jobs that can take several roots each.
import assert from 'node:assert/strict';
import { APPLY, lengthIn, password, setting, settingIn } from './harness/terraform.js';

const WORKFLOWS = ['plan', 'apply'].map((name) => `.github/workflows/plangate-${name}.yml`);
const LISTED = `roots:
  - { name: blue, dir: app, workspace: blue, var-files: [blue.tfvars] }
  - { name: green, dir: app, workspace: green, var-files: [green.tfvars] }
`;
const app = (step) => `variable "size" {}\n${setting(`var.size + ${step}`)}`;

/** `select` shares a job only past 256 changed roots, which would take too long here. */
const inOneJob = (workflow) =>
  workflow.replace(
    /roots: (\$\{\{ steps\.select\.outputs\.[\w-]+ \}\})/,
    `roots: '[{"name": "all", "tool": "terraform", "roots": $1}]'`,
  );

export default async function (repository) {
  const others = Array.from({ length: 200 }, (_, n) => repository.root(`team-${n}`, setting(1)));
  repository.commit({
    ...Object.assign({}, ...others),
    ...repository.root('db', password(16)),
    ...repository.root('app', app(0)),
    'app/blue.tfvars': 'size = 10\n',
    'app/green.tfvars': 'size = 20\n',
    '.github/plangate-roots.yml': LISTED,
  });
  repository.byHand('db', APPLY);
  repository.byHand(
    'app',
    'terraform init; terraform workspace new blue; terraform workspace new green',
  );
  repository.init();

  const single = await repository.openPullRequest({ 'team-7/main.tf': setting(2) });
  single.run.expect({ select: 'success', 'plan (team-7)': 'success', gate: 'success' });
  (await single.merge().apply()).expect({ select: 'success', 'apply (team-7)': 'success' });
  assert.equal(settingIn(repository.state('team-7')), 2);

  for (const path of WORKFLOWS) repository.commit({ [path]: inOneJob(repository.read(path)) });
  const pull = await repository.openPullRequest({
    'app/main.tf': app(1),
    'db/main.tf': password(24),
    'team-1/main.tf': setting('var.typo'),
    'team-2/main.tf': setting(2),
  });
  pull.run.expect({ select: 'success', 'plan (all)': 'failure', gate: 'failure' });
  pull.expectComment(/`team-1`/, /undeclared input variable/, /db\/main\.tf#L2/, /`team-2`/);

  await pull.push({ 'team-1/main.tf': setting(2) });
  await pull.approve();
  pull.run.expect({ select: 'success', 'plan (all)': 'success', gate: 'success' });
  (await pull.merge().apply()).expect({ select: 'success', 'apply (all)': 'success' });
  assert.equal(lengthIn(repository.state('db')), 24);
  assert.equal(settingIn(repository.state('app', 'blue')), 11);
  assert.equal(settingIn(repository.state('app', 'green')), 21);
  assert.equal(settingIn(repository.state('team-2')), 2);
  assert.deepEqual(repository.state('app', 'default'), {});
}
