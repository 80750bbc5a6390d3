/* The reader's quick paths must agree with the slow ones. */
import { expect, test } from '@jest/globals';
import { planJson, resourceChange } from '../support/plans.js';
import { readJson } from '../support/review.js';

test.each([
  [{ a: 1 }, { a: 1 }],
  [{ a: 1 }, { a: 2 }],
  [{ a: 1 }, { a: 1, b: 2 }],
  [1, 12],
])('a no-op from %j to %j keeps both sides', (before, after) => {
  const plan = readJson(planJson([resourceChange('a.b', 'no-op', { before, after })]));
  expect(plan.unchanged('a')).toMatchObject([{ before, after }]);
});
