import { describe, expect, test } from '@jest/globals';
import { reviewInputs, type IntakeOptions } from '../../src/intake/intake.js';
import { DEFAULT_RULE_OPTIONS } from '../../src/model/rule-options.js';
import { sourceTree } from '../support/checkout.js';
import { DISGUISES, logText, type Files } from '../support/logs.js';

const SOUND = logText('units-net.plan.json');
const FAILED = logText('missing-variable.txt');

async function review(
  files: Files,
  specs: string[],
  logs: string[],
  more?: Partial<IntakeOptions>,
) {
  const workspace = sourceTree(files);
  const options = {
    specs,
    logs,
    workspace,
    ruleOptions: DEFAULT_RULE_OPTIONS,
    masks: [],
    showValues: true,
  };
  return (await reviewInputs({ ...options, ...more })).map(({ review }) => review);
}

const errorsIn = async (log: string | Buffer, more?: Partial<IntakeOptions>) =>
  (await review({ 'infra/plan.log': log }, ['infra/plan.json'], ['infra/plan.log'], more))[0]
    .errors;

/** Each plan's name, with its first error or whether it failed without one. */
const outline = async (...args: Parameters<typeof review>) =>
  Object.fromEntries(
    (await review(...args)).map((it) => [it.name, it.errors?.[0].summary ?? it.errored]),
  );

const diagnostic = (fields: object) =>
  JSON.stringify({
    '@level': 'error',
    type: 'diagnostic',
    diagnostic: { severity: 'error', summary: 'Invalid value', ...fields },
  });

describe.each(['txt', 'plain.txt', 'tofu.txt', 'jsonl'])('the errors of in-module.%s', (form) => {
  test.each(DISGUISES)('are read %s', async (_, disguise) => {
    const errors = await errorsIn(disguise(logText(`in-module.${form}`)));
    expect(errors?.sort((a, b) => a.summary.localeCompare(b.summary))).toEqual([
      {
        summary: 'Invalid function argument',
        detail:
          'Invalid value for "v" parameter: cannot convert "postgres://app:(sensitive)@db.internal/many" to number; given string must be a decimal representation of a number.',
        location: { file: 'infra/modules/disk/main.tf', line: 8 },
      },
      {
        summary: 'Resource precondition failed',
        detail:
          'The region mars is not one that we use, and this sentence is long enough for Terraform to wrap it.',
        location: { file: 'infra/main.tf', line: 18 },
      },
    ]);
  });
});

test("init's announcement of an error gives way to that error", async () => {
  const announcement = 'Error: Terraform encountered problems during initialisation\n\n';
  expect(await errorsIn(`${announcement}Error: Invalid expression\n`)).toMatchObject([
    { summary: 'Invalid expression' },
  ]);
  expect(await errorsIn(announcement)).toHaveLength(1);
});

describe('a failed plan', () => {
  test.each<[string, Files]>([
    ['missing', {}],
    ['empty', { 'plan.json': '' }],
    ['an error message', { 'plan.json': 'Error: Failed to read the given file' }],
    ['left from an earlier run', { 'plan.json': SOUND }],
  ])('whose JSON is %s has errors and no changes', async (_, files) => {
    expect(
      await review({ ...files, 'plan.log': FAILED }, ['plan.json'], ['plan.log'], { name: 'prod' }),
    ).toMatchObject([
      {
        name: 'prod',
        errored: true,
        changes: [],
        errors: [{ summary: 'No value for required variable' }],
      },
    ]);
  });

  test('keeps what an errored plan lists', async () => {
    const files = {
      'plan.json': logText('prevent-destroy.plan.json'),
      'plan.log': logText('prevent-destroy.txt'),
    };
    expect(await review(files, ['plan.json'], ['plan.log'])).toMatchObject([
      { counts: { replace: 1 }, errors: [{ summary: 'Instance cannot be destroyed' }] },
    ]);
  });

  test.each([
    ['a warning', '╷\n│ Warning: Deprecated\n│ \n│ Error: is only quoted here\n╵\n'],
    [
      'a value that quotes an error',
      '      + script = <<-EOT\n            Error: no\n        EOT\n',
    ],
    [
      'an error that a retry got over',
      `${logText('failed-init.txt')}Terraform will perform the following actions:\n`,
    ],
    ['nothing', ''],
  ])('is not one whose log holds %s', async (_, log) => {
    expect(
      await outline({ 'plan.json': SOUND, 'plan.log': log }, ['plan.json'], ['plan.log']),
    ).toEqual({ default: false });
  });

  test('without JSON or log blocks, and points to the step before', async () => {
    const [{ errored, findings }] = await review({}, ['plan.json'], ['plan.log']);
    expect(errored).toBe(true);
    expect(findings[0].message).toContain('An earlier step probably failed');
  });
});

describe('logs pair with plans', () => {
  const ERROR = 'No value for required variable';
  test.each<[string, Files, string[], string[], object]>([
    [
      'by folder',
      { 'a/plan.json': SOUND, 'a/plan.log': '', 'b/plan.log': FAILED },
      ['*/plan.json'],
      ['*/plan.log'],
      { a: false, b: ERROR },
    ],
    [
      'among what a search refuses',
      { 's/a/plan.json': SOUND, 's/b/plan.json': '', 's/b/plan.log': FAILED },
      ['s'],
      ['s/*/plan.log'],
      { 's/a': false, 's/b': ERROR },
    ],
    [
      'where no plan matches',
      { 'b/plan.log': FAILED },
      ['*/plan.json'],
      ['*/plan.log'],
      { b: ERROR },
    ],
    [
      'by name, beside one that never ran',
      { 'x.json': SOUND, '1.log': FAILED },
      ['a=x.json', 'b=y.json', 'c=z.json'],
      ['b=1.log', 'a=2.log', 'c=3.log'],
      { a: false, b: ERROR, c: true },
    ],
    [
      'by file name',
      { 'dev.json': SOUND, 'prod.json': SOUND, 'logs/prod.log': FAILED, 'logs/dev.log': '' },
      ['*.json'],
      ['logs/*.log'],
      { dev: false, prod: ERROR },
    ],
  ])('%s', async (_, files, specs, logs, expected) => {
    expect(await outline(files, specs, logs)).toEqual(expected);
  });

  test.each(['units.plan.txt', 'units.plan.jsonl', 'units.plan-json.txt'])(
    "by Terragrunt's prefixes in %s",
    async (log) => {
      const files = {
        'live/net/tfplan.json': SOUND,
        'live/db/main.tf': '',
        'temp/plan.log': logText(log),
      };
      expect(await review(files, ['live/**/tfplan.json'], ['temp/plan.log'])).toMatchObject([
        { name: 'live/net', errored: false },
        {
          name: 'live/db',
          errors: [
            { summary: 'Unsupported argument', location: { file: 'live/db/main.tf', line: 2 } },
          ],
        },
        { name: 'live/app', errors: [{ detail: 'It depends on db, which failed.' }] },
      ]);
    },
  );

  test.each([
    ['unit.plan.txt', 'Unsupported argument'],
    ['units.hcl-error.txt', 'Unsupported attribute'],
  ])('%s has its error once', async (log, summary) => {
    const reviews = await review({ log: logText(log) }, ['**/tfplan.json'], ['log']);
    expect(reviews.flatMap(({ errors = [] }) => errors)).toMatchObject([{ summary }]);
  });
});

describe('an error hides', () => {
  const quoting = (value: string, snippet: object) =>
    diagnostic({ detail: `cannot convert "${value}" to number`, snippet });
  const padding = 'word '.repeat(13);
  test.each<[string, string, string[]?]>([
    [
      'a value whose name is secret',
      quoting('canary horse', {
        values: [{ traversal: 'var.db_password', statement: 'is "canary horse"' }],
      }),
    ],
    ['a password from the line of code', quoting('canary77', { code: '  password = "canary77"' })],
    [
      'a mask that a line break splits',
      `Error: No\n\n${padding}big canary\nsings here\n`,
      ['canary sings'],
    ],
    [
      'a mask in its summary and address',
      diagnostic({ summary: 'canary', address: 'a.b["canary"]' }),
      ['canary'],
    ],
    [
      'a private key',
      `Error: No\n\n-----BEGIN RSA PRIVATE KEY-----\n${'canary'.repeat(11)}\n${'canary'.repeat(11)}\n-----END RSA PRIVATE KEY-----\n`,
    ],
  ])('%s', async (_, log, masks = []) => {
    const errors = JSON.stringify(await errorsIn(log, { masks }));
    expect(errors).toContain('(sensitive)');
    expect(errors).not.toContain('canary');
  });

  test('all values on request', async () => {
    const log = `${diagnostic({ summary: 'Error creating bucket payroll', detail: 'taken' })}\n${FAILED}`;
    expect(await errorsIn(log, { showValues: false })).toEqual([
      { summary: 'Error creating …' },
      { summary: 'No value for required variable', location: { file: 'infra/main.tf', line: 1 } },
    ]);
  });

  test.each(['.terraform/modules/vpc/main.tf', '../../outside.tf'])(
    'no link to %s',
    async (filename) => {
      expect(await errorsIn(diagnostic({ range: { filename, start: { line: 3 } } }))).toEqual([
        { summary: 'Invalid value', place: `${filename}:3` },
      ]);
    },
  );
});
