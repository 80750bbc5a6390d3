// Two merges come before either apply. The run that the refusal advises applies both.
import assert from 'node:assert/strict';
import { APPLY, lengthIn, password, setting, settingIn } from './harness/terraform.js';

export default async function (repository) {
  repository.commit(repository.root('prod', password(16)));
  repository.byHand('prod', APPLY);
  repository.init();

  const first = await repository.openPullRequest({ 'prod/main.tf': password(24) });
  await first.approve();
  const second = await repository.openPullRequest({ 'prod/setting.tf': setting(1) });
  const merges = [first.merge(), second.merge()];

  // The older commit is overtaken, and the newer pull request does not hold the approval.
  for (const merge of merges) {
    (await merge.apply()).expect({ select: 'success', 'apply (prod)': 'failure' });
  }
  assert.equal(lengthIn(repository.state('prod')), 16);

  const advice = /`since` set to `([\da-f]{40})`/;
  const [, since] = advice.exec(first.expectComment(advice));
  (await repository.dispatch({ since })).expect({ select: 'success', 'apply (prod)': 'success' });
  assert.equal(lengthIn(repository.state('prod')), 24);
  assert.equal(settingIn(repository.state('prod')), 1);
  for (const pull of [first, second]) pull.expectComment(/Applied `prod`/);
}
