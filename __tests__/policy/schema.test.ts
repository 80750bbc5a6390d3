import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { Ajv } from 'ajv';
import { format } from 'prettier';
import { parse } from 'yaml';
import * as z from 'zod';
import { RULE_IDS } from '../../src/model/rules.js';
import { LEVELS, PRESETS } from '../../src/model/vocabulary.js';
import { presetLevel } from '../../src/policy/policy.js';
import { policySchema } from '../../src/policy/schema.js';
import { expectFile } from '../support/expected.js';
import { ROOT } from '../support/plans.js';
import { policyOf } from './support.js';

const schema: any = z.toJSONSchema(policySchema(), { io: 'input', target: 'draft-7' });
const page = readFileSync(join(ROOT, 'docs/policy.md'), 'utf8');
const example = /```yaml\n(.*?)```/s.exec(page)![1]!;

describe('docs/policy.schema.json', () => {
  test('is current', async () => {
    const text = await format(JSON.stringify(schema, null, 2), { parser: 'json', printWidth: 100 });
    expectFile(join(ROOT, 'docs/policy.schema.json'), text);
  });

  test.each([
    [example, true],
    ['rules: { replace: warn }', true],
    ['rules: { replce: warn }', false],
    ['rules: { replace: maybe }', false],
    ['overrides: [{ match: {}, rules: {} }]', false],
    ['overrides: [{ match: { kind: create } }]', false],
    ['overrides: [{ match: { severity: [high] }, approvals: { count: 2 } }]', true],
    ['overrides: [{ match: { kind: update }, rules: {} }]', false],
    ['checks: [{ id: a, when: after.size > 1 }]', true],
    ['checks: [{ when: after.size > 1 }]', false],
    ['extends: base.yml', false],
    ['windows: [{ from: "25:00" }]', false],
  ])('agrees with the reader (%#)', (text, isValid) => {
    expect(
      new Ajv({ validateFormats: false, strictRequired: false }).validate(schema, parse(text)),
    ).toBe(isValid);
    if (isValid) expect(() => policyOf(text)).not.toThrow();
    else expect(() => policyOf(text)).toThrow('line 1');
  });
});

describe('docs/policy.md', () => {
  const sectionOf = (heading: string) => page.split(`\n## ${heading}\n`)[1]!.split('\n## ')[0]!;

  /** The rows under a heading whose first cell is code, without backticks. */
  function rowsUnder(heading: string): string[][] {
    return (sectionOf(heading).match(/^\| `.*/gm) ?? []).map((row) =>
      row
        .split('|')
        .slice(1)
        .map((cell) => cell.replaceAll('`', '').trim()),
    );
  }

  const { overrides, checks, approvals, limits, explicit, windows } = schema.properties;
  test.each([
    ['Keys', schema],
    ['Overrides', overrides.items],
    ['Match', overrides.items.properties.match],
    ['Checks', checks.items],
    ['Approvals', approvals],
  ])('"%s" has each key with its default', (heading, { properties, required = [] }) => {
    const expected = Object.entries<any>(properties).map(([key, { default: fallback }]) => {
      if (required.includes(key)) return [key, 'required'];
      const isWord = fallback !== undefined && typeof fallback !== 'object';
      return [key, isWord ? String(fallback) : expect.not.stringMatching('required')];
    });
    expect(rowsUnder(heading).map((row) => row.slice(0, 2))).toEqual(expected);
  });

  test.each([
    ['Limits', limits],
    ['Explicit', explicit.items],
    ['Windows', windows.items],
  ])('"%s" names each key', (heading, { properties }) => {
    for (const key of Object.keys(properties))
      expect(sectionOf(heading)).toMatch(new RegExp(`\`${key}\`| ${key}: `));
  });

  test('has each level, and the rules that each preset holds for approval', () => {
    const rows = new Map(rowsUnder('Levels').map(([name, meaning]) => [name, meaning]));
    expect([...rows.keys()]).toEqual([...LEVELS, ...PRESETS]);
    for (const preset of PRESETS) {
      const gated = RULE_IDS.filter((rule) => presetLevel(preset, rule) === 'approve');
      expect(rows.get(preset)).toBe(gated.join(', ') || 'nothing');
    }
  });
});
