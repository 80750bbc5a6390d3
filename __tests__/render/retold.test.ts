import { expect, test } from '@jest/globals';
import type { Finding } from '../../src/model/review.js';
import { presetPolicy } from '../../src/policy/policy.js';
import { toldOnce } from '../../src/render/retold.js';
import { planJson } from '../support/plans.js';
import { commentOf, reportOf } from '../support/report.js';
import { reviewCase, reviewJson } from '../support/review.js';
import { policyOf } from '../policy/support.js';

const finding = (rule: Finding['rule'], rest: Partial<Finding> = {}): Finding => ({
  rule,
  address: 't_x.r',
  severity: 'medium',
  path: 'rule',
  message: `${rule}.`,
  ...rest,
});
const told = (findings: Finding[], policy = presetPolicy('recommended')) =>
  toldOnce(reportOf({ ...reviewJson(planJson([])), findings }, policy).plans[0]);
const messages = (...findings: Finding[]) => told(findings).map(({ message }) => message);

const REMOVAL = finding('access-narrowed', { severity: 'high' });
const UNSET = finding('implicit-change', { effect: 'Unset.', remedies: [{ text: 'Write it.' }] });

test('a cleared key is told once, with its cause and its remedy, and stays in the report', () => {
  const report = reportOf(reviewCase('entries-removed'));
  const paragraphs = commentOf(report).match(/^.*`aws_sns_topic.events`: .*/gm);
  expect(paragraphs).toEqual([expect.stringMatching(/Clears .* does not set `kms_master_key_id`/)]);
  expect(commentOf(report)).toContain('kms_master_key_id = "alias/aws/sns"');
  expect(report.plans[0].findings.filter(({ path }) => path === 'kms_master_key_id')).toHaveLength(
    2,
  );
});

test('what only the other finding says is kept, with the worse severity', () => {
  const update = finding('disruptive-update', { severity: 'high', effect: 'Restarts.' });
  expect(told([update, finding('drift-reverted')])).toMatchObject([
    { rule: 'drift-reverted', severity: 'high', message: 'drift-reverted. Restarts.' },
  ]);
  expect(messages(UNSET, finding('drift-reverted'), REMOVAL)).toEqual(['access-narrowed. Unset.']);
});

test('a finding saved without `effect` adds only its remedy', () => {
  expect(told([{ ...UNSET, effect: undefined }, REMOVAL])).toMatchObject([
    { message: REMOVAL.message, remedies: UNSET.remedies },
  ]);
});

test.each([
  ['on another object', { ...UNSET, address: 't_x.other' }],
  ['on an attribute whose name only starts alike', { ...UNSET, path: 'rules' }],
  ['that shows more', finding('drift-reverted', { diff: [{ path: 'rule[0]' }, { path: 'size' }] })],
  ['of grave drift', finding('drift-reverted', { severity: 'high' })],
])('a finding %s stands', (_, other) => {
  expect(messages(other, REMOVAL)).toHaveLength(2);
});

test('so does one that holds the check', () => {
  expect(told([UNSET, REMOVAL], policyOf('rules: { implicit-change: approve }'))).toHaveLength(2);
});
