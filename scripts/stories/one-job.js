// The two smallest examples, copied as they are, agree on the plan's name.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { APPLY, lengthIn, password } from './harness/terraform.js';

const example = (name) => readFileSync(new URL(`../../examples/${name}`, import.meta.url), 'utf8');

export default async function (repository) {
  repository.commit({
    'backend.tf': repository.backend('top'),
    'main.tf': password(16),
    '.github/workflows/one-job.yml': example('one-job.yml'),
    '.github/workflows/confirm.yml': example('confirm.yml'),
  });
  repository.byHand('.', APPLY);

  const pull = await repository.openPullRequest({ 'main.tf': password(24) });
  pull.run.expect({ plan: 'failure' });
  await pull.approve();
  pull.run.expect({ plan: 'success' });

  (await pull.merge().apply()).expect({ apply: 'success' });
  assert.equal(lengthIn(repository.state('top')), 24);
  pull.expectComment(/Applied `prod`/, /what is live matches the plan/);
}
