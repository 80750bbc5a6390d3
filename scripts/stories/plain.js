// Red, approve, green, merge, verify, apply.
import assert from 'node:assert/strict';
import { APPLY, password, setting } from './harness/terraform.js';

export default async function (repository) {
  repository.commit({
    'prod/backend.tf': repository.backend('prod'),
    'prod/main.tf': password(16),
    'staging/backend.tf': repository.backend('staging'),
    'staging/main.tf': password(16),
    'web/backend.tf': repository.backend('web'),
    'web/main.tf': setting(1),
  });
  repository.byHand('prod', APPLY);
  repository.byHand('staging', APPLY);
  repository.init();

  const pull = await repository.openPullRequest({
    'prod/main.tf': password(24),
    'staging/main.tf': password(32),
  });
  const planned = { changes: 'success', 'plan (prod)': 'success', 'plan (staging)': 'success' };
  pull.run.expect({ ...planned, gate: 'failure' });
  assert.match(pull.comments()[0], /random_password\.database/);

  await pull.approve();
  pull.run.expect({ ...planned, gate: 'success' });
  assert.equal(pull.comments().length, 1);
  assert.match(pull.comments()[0], /2 replacements approved/);

  const run = await pull.merge().apply();
  run.expect({ changes: 'success', 'apply (prod)': 'success', 'apply (staging)': 'success' });
  assert.equal(repository.state('prod')['random_password.database'].length, 24);
  assert.equal(repository.state('staging')['random_password.database'].length, 32);
  assert.deepEqual(repository.state('web'), {});
}
