// No plan destroys the objects of a deleted root, so deleting it needs approval.
import assert from 'node:assert/strict';
import { APPLY, lengthIn, password, setting } from './harness/terraform.js';

export default async function (repository) {
  repository.commit({
    ...repository.root('db', setting(1)),
    ...repository.root('legacy', password(16)),
  });
  repository.byHand('legacy', APPLY);
  repository.init();

  const pull = await repository.openPullRequest({ legacy: null });
  pull.expectComment(/`legacy`/, /root-removed/);
  pull.run.expect({ select: 'success', gate: 'failure' });

  await pull.approve();
  pull.run.expect({ select: 'success', gate: 'success' });
  (await pull.merge().apply()).expect({ select: 'success' });
  assert.equal(lengthIn(repository.state('legacy')), 16);
}
