import { describe, expect, test } from '@jest/globals';
import { fixedWordsOf } from '../../src/intake/fixed-words.js';
import { segments } from '../../src/model/prose.js';
import type { Finding, PlanReview } from '../../src/model/review.js';
import { DEFAULT_RULE_OPTIONS } from '../../src/model/rule-options.js';
import { withoutValues as hide } from '../../src/redact/saved.js';
import { CASES } from '../support/plans.js';
import { reviewCase } from '../support/review.js';

const withoutValues = (review: PlanReview) => hide(review, fixedWordsOf(DEFAULT_RULE_OPTIONS));

const isWordedFromValues = ({ rule }: Finding) => /^drift-(?:kept|reverted)$/.test(rule);

const proseOf = (finding: Finding) => ({
  message: isWordedFromValues(finding) ? undefined : finding.message,
  effect: finding.effect,
  loss: finding.loss,
  remedies: finding.remedies,
});

const GIST = /^(?:This change|The change of `[^`]+`) [a-z ]+\.$/;
const isGist = ({ message, effect, loss, remedies }: Finding) =>
  GIST.test(message) && (effect ?? loss ?? remedies) === undefined;

test.each(CASES)('%s says no more when values are hidden after saving than before', (name) => {
  const [saved, direct] = [
    withoutValues(reviewCase(name)),
    reviewCase(name, { showValues: false }),
  ];
  const explained = ({ changes }: PlanReview) => changes.map(({ explanations }) => explanations);
  expect(explained(saved)).toEqual(explained(direct));
  for (const [index, finding] of saved.findings.entries()) {
    if (!isGist(finding)) expect(proseOf(finding)).toEqual(proseOf(direct.findings[index]));
  }
  for (const { label, note, lines } of saved.changes.flatMap(({ diff = [] }) => diff)) {
    expect(label ?? note ?? lines).toBeUndefined();
  }
  expect(withoutValues(direct)).toEqual(direct);
  for (const { message, path } of saved.findings.filter(isWordedFromValues)) {
    expect(segments(message).filter(({ quoted }) => quoted)).toEqual([
      { text: path, quoted: true },
    ]);
  }
});

test('a rule whose wording is not listed keeps none of it', () => {
  const finding = {
    rule: 'a-later-rule',
    severity: 'high',
    path: 'size',
    message: '`size` drops to `3`.',
    effect: 'Only `3` stay.',
    loss: 'with `orders`',
  } as unknown as Finding;
  const review = { ...reviewCase(CASES[0]), findings: [finding] };
  expect(withoutValues(review).findings).toMatchObject([
    { message: 'The change of `size` raises `a-later-rule`.', effect: undefined, loss: undefined },
  ]);
});

test("a module's default is a value, and a provider's is not", () => {
  const leftTo = (who: string) =>
    ({
      rule: 'risky-default',
      type: 'aws_db_instance',
      path: 'multi_az',
      message: `\`multi_az\` is left to ${who}: \`false\`. It is small.`,
    }) as Finding;
  const findings = [leftTo('the module'), leftTo('the provider')];
  expect(withoutValues({ ...reviewCase(CASES[0]), findings }).findings).toMatchObject([
    { message: '`multi_az` is left to the module. It is small.' },
    { message: findings[1].message },
  ]);
});

describe('a listed rule that starts to quote a value', () => {
  const hidden = (finding: Partial<Finding>) => {
    const findings = [{ address: 't_x.r', path: 'size', message: '', ...finding } as Finding];
    return withoutValues({ ...reviewCase(CASES[0]), findings }).findings[0];
  };

  test.each(['forget', 'guard-removed', 'replace', 'risky-default', 'custom'] as const)(
    '%s does not show it, in any part',
    (rule) => {
      const text = '`size` of `t_x.r` drops to `orders` in `count`.';
      const snippet = { language: 'hcl', code: 'size = "orders"' } as const;
      const words = { message: text, effect: text, loss: text, remedies: [{ text, snippet }] };
      const left = '`size` of `t_x.r` drops to `(hidden)` in `count`.';
      expect(hidden({ rule, ...words })).toMatchObject({
        message: left,
        effect: left,
        loss: left,
        remedies: [{ text: left, snippet: undefined }],
      });
    },
  );

  test("nor does the advice for a module's caller, which keeps its input", () => {
    const advice = 'To keep the old value, set the input `hours` of `module.m`.';
    const remedies = [{ text: `${advice} The result should be \`size = 168\`.` }];
    expect(hidden({ rule: 'implicit-change', remedies }).remedies).toEqual([{ text: advice }]);
  });
});
