// Red, approve, green, merge, verify, apply.
import assert from 'node:assert/strict';
import { APPLY, lengthIn, password, setting } from './harness/terraform.js';

export default async function (repository) {
  repository.commit({
    ...repository.root('prod', password(16)),
    ...repository.root('staging', password(16)),
    ...repository.root('web', setting(1)),
  });
  repository.byHand('prod', APPLY);
  repository.byHand('staging', APPLY);
  repository.init();

  const pull = await repository.openPullRequest({
    'prod/main.tf': password(24),
    'staging/main.tf': password(32),
  });
  const planned = { select: 'success', 'plan (prod)': 'success', 'plan (staging)': 'success' };
  pull.run.expect({ ...planned, gate: 'failure' });
  pull.expectComment(/need approval/, /random_password\.database/, /prod\/main\.tf#L2/);

  await pull.approve();
  pull.run.expect({ ...planned, gate: 'success' });
  pull.expectComment(/2 replacements approved/);
  assert.equal(pull.comments().length, 1);

  const run = await pull.merge().apply();
  run.expect({ select: 'success', 'apply (prod)': 'success', 'apply (staging)': 'success' });
  assert.equal(lengthIn(repository.state('prod')), 24);
  assert.equal(lengthIn(repository.state('staging')), 32);
  assert.deepEqual(repository.state('web'), {});
  pull.expectComment(/Applied/, /`prod`/);
  pull.expectComment(/Applied/, /`staging`/);
}
