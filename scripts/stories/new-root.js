// A root that comes after `init` is planned and applied, with no edit to the workflows.
import assert from 'node:assert/strict';
import { setting, settingIn } from './harness/terraform.js';

export default async function (repository) {
  repository.commit({
    ...repository.root('db', setting(1)),
    ...repository.root('web', setting(1)),
  });
  repository.init();

  const pull = await repository.openPullRequest(repository.root('eu west', setting(2)));
  pull.expectComment(/1 create/, /`eu west`/);
  pull.run.expect({ select: 'success', 'plan (eu west)': 'success', gate: 'success' });

  (await pull.merge().apply()).expect({ select: 'success', 'apply (eu west)': 'success' });
  assert.equal(settingIn(repository.state('eu west')), 2);
}
