import { join } from 'node:path';
import { expect, jest, test } from '@jest/globals';
import { format } from 'prettier';
import { run, sectionsOf } from '../../src/cli/explain.js';
import { RULE_DOCS } from '../../src/cli/rule-docs.js';
import { InputError } from '../../src/model/errors.js';
import { RULE_IDS } from '../../src/model/rule-ids.js';
import { PRESETS } from '../../src/model/vocabulary.js';
import { presetLevel } from '../../src/policy/policy.js';
import { code, paragraphs, prose, table, tableRow } from '../../src/render/markdown.js';
import { expectFile } from '../support/expected.js';
import { ROOT } from '../support/plans.js';

function explain(...args: string[]): string {
  const write = jest.spyOn(process.stdout, 'write').mockReturnValue(true);
  try {
    expect(run(args)).toBe(0);
    return write.mock.calls.map(([text]) => text).join('');
  } finally {
    write.mockRestore();
  }
}

const unwrapped = (text: string) => text.replace(/\s+/g, ' ');

test.each(RULE_IDS)("prints all of %s's own text", (id) => {
  const doc = RULE_DOCS[id];
  const printed = unwrapped(explain(id));
  for (const text of [doc.raisedWhen, doc.why, doc.toClear]) {
    expect(text).toMatch(/\.$/);
    expect(printed).toContain(text);
  }
});

test('gives the level in each preset', () => {
  expect(explain('replace')).toContain(
    '`approve` in recommended, `warn` in data-only, `warn` in advisory,',
  );
  expect(explain('access-widened').replace(/\s+/g, ' ')).toContain(
    '`warn` in strict (`approve` at high severity).',
  );
});

test('lists every rule, within 80 columns', () => {
  const listing = explain();
  expect(listing.match(/^[a-z-]+(?= {2})/gm)).toEqual(RULE_IDS);
  expect(listing).not.toMatch(/.{81}/);
});

test.each([
  [['dataloss'], '`dataloss` is not a rule. Did you mean `data-loss`?'],
  [['constructor'], '`constructor` is not a rule. `plangate explain` lists them all.'],
  [['replace', 'destroy'], 'takes one rule'],
  [['--all'], 'Unknown option'],
])('refuses %j', (args, message) => {
  expect(() => run(args)).toThrow(InputError);
  expect(() => run(args)).toThrow(message);
});

test('docs/rules.md is up to date', async () => {
  const levels = RULE_IDS.map((id) =>
    tableRow([
      `[${code(id)}](#${id})`,
      ...PRESETS.map((preset) => (id === 'custom' ? 'its own' : presetLevel(preset, id))),
    ]),
  );
  const page = paragraphs([
    '<!-- Generated from src/cli/rule-docs.ts. To refresh: UPDATE_EXPECTED=1 npm test -- explain -->',
    '# Rules',
    "Each finding comes from one of these rules. The table gives a rule's level in each preset, which a [policy](policy.md) can change. `plangate explain RULE` prints the same text as this page.",
    table(['Rule', ...PRESETS.map(code)], levels),
    ...RULE_IDS.flatMap((id) => [
      `## ${id}`,
      ...sectionsOf(id).map(([heading, text]) => `**${heading}:** ${prose(text)}`),
    ]),
  ]);
  expectFile(join(ROOT, 'docs/rules.md'), await format(page, { parser: 'markdown' }));
});
