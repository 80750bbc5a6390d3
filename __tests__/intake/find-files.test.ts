import { afterAll, describe, expect, test } from '@jest/globals';
import { strToU8, zipSync } from 'fflate';
import { chmodSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expandBraces } from '../../src/intake/braces.js';
import { reviewInputs } from '../../src/intake/intake.js';
import { DEFAULT_RULE_OPTIONS } from '../../src/model/rule-options.js';
import { caseText } from '../support/plans.js';

type Tree = Record<string, string | Uint8Array | { to: string }>;

const PLAN = caseText('local-file-permission').trim();
const OTHER_PLAN = caseText('cascade-nested-modules').trim();
const BINARY = zipSync({ tfplan: strToU8('x'), tfstate: strToU8('{}') });
const LOG = '{"@level":"info","@module":"terraform.ui","type":"change_summary"}\n';
const STATE = '{"version":4,"terraform_version":"1.9.0","serial":1,"lineage":"a","resources":[]}';
const CACHE = '.terragrunt-cache/8_o1hBmT/hKaCZ6KZ';

const scratch = mkdtempSync(join(tmpdir(), 'plangate-find-'));
afterAll(() => rmSync(scratch, { recursive: true }));

function plant(tree: Tree): string {
  const workspace = join(mkdtempSync(join(scratch, 'run-')), 'work [space]');
  mkdirSync(workspace);
  for (const [path, content] of Object.entries(tree)) {
    const file = join(workspace, path);
    mkdirSync(dirname(file), { recursive: true });
    // Windows must be told what a link leads to, if that is not there yet.
    const kind = path.endsWith('.json') ? 'file' : 'dir';
    if (typeof content === 'object' && 'to' in content) symlinkSync(content.to, file, kind);
    else writeFileSync(file, content);
  }
  return workspace;
}

async function search(workspace: string, spec: string, options = {}) {
  let passedOver: Record<string, string> = {};
  const inputs = await reviewInputs({
    specs: [spec],
    workspace,
    ruleOptions: DEFAULT_RULE_OPTIONS,
    masks: [],
    showValues: true,
    onPassedOver: (files) =>
      (passedOver = Object.fromEntries(files.map((each) => [each.file, each.reason]))),
    ...options,
  });
  return { names: inputs.map(({ review }) => review.name).sort(), passedOver };
}

const besideDev = (tree: Tree) => plant({ 'dev/plan.json': PLAN, ...tree });

describe('a folder yields a plan', () => {
  test.each([
    'PROD.JSON',
    'prod.tfvars.json',
    'package.json',
    '.plan.json',
    'prod',
    'out.txt',
    'a.md',
    '.terraform/plan.json',
    `${CACHE}/app/plan.json`,
  ])('at %s', async (path) => {
    expect(await search(besideDev({ [`prod/${path}`]: PLAN }), '.')).toEqual({
      names: ['dev', 'prod'],
      passedOver: {},
    });
  });

  test.each([
    ['in UTF-16', Buffer.from(`\ufeff${PLAN}`, 'utf16le')],
    ['in big-endian UTF-16', Buffer.from(PLAN, 'utf16le').swap16()],
    ['after a byte order mark', `\ufeff${PLAN}`],
    ['after a long log', `${'Downloading a module\n'.repeat(30_000)}${PLAN}\n`],
    ['from a wrapper', `[command]/bin/terraform-bin show -json tfplan\n${PLAN}\n`],
    ['with a large first key', JSON.stringify({ a: 'x'.repeat(600_000), ...JSON.parse(PLAN) })],
  ])('%s', async (_, content) => {
    expect((await search(besideDev({ 'prod/x': content }), '.')).names).toEqual(['dev', 'prod']);
  });
});

test.each<[string, Tree, string, string[], Record<string, string>?]>([
  ['a cache, by a glob', { [`prod/${CACHE}/plan.json`]: PLAN }, '**/plan.json', ['dev', 'prod']],
  [
    'a linked folder',
    { '../x/plan.json': PLAN, prod: { to: '../x' } },
    '*/plan.json',
    ['dev', 'prod'],
  ],
  [
    'a link to a folder that does not match',
    { 'a/b/plan.json': PLAN, prod: { to: 'a/b' } },
    '*/plan.json',
    ['dev', 'prod'],
  ],
  ['one plan by two paths', { alias: { to: 'dev' } }, '*/plan.json', ['dev']],
  [
    'one plan in a list twice',
    { alias: { to: 'dev' } },
    '{alias,dev}/plan.json',
    ['dev'],
    { 'alias/plan.json': 'copy' },
  ],
  [
    'a linked file, which keeps its name',
    { 'prod/plan.json': { to: '../dev/plan.json' } },
    '.',
    ['dev', 'prod'],
  ],
  [
    'links that loop or dangle',
    { 'dev/up': { to: '..' }, 'dev/self': { to: 'self' }, 'prod/plan.json': PLAN },
    'dev',
    ['dev'],
    { 'dev/up': 'dead-link', 'dev/self': 'dead-link' },
  ],
  [
    'folders that link to each other',
    { 'dev/b': { to: '../b' }, 'b/dev': { to: '../dev' } },
    '**',
    ['dev'],
  ],
  [
    'nested lists',
    { 'p-eu/plan.json': PLAN, 'p-us/plan.json': PLAN },
    '{dev,p-{eu,us}}/plan.json',
    ['dev', 'p-eu', 'p-us'],
  ],
  ['a choice', {}, '@(dev|prod)/*.json', ['dev']],
  ['a choice across folders', { 'a/b/plan.json': PLAN }, '@(dev|a/b)/*.json', ['a/b', 'dev']],
  ['a pattern with parentheses', { 'prod (eu)/p.json': PLAN }, '* (e*)/*.json', ['prod (eu)']],
  [
    'a pattern with =',
    { 'env=a/p.json': PLAN, 'env=b/p.json': PLAN },
    'env=*/p.json',
    ['env=a', 'env=b'],
  ],
  ['a named glob', { 'env=a/p.json': PLAN }, 'prod=env=a/*.json', ['prod']],
  ['a second plan, which renames no other', { 'dev/PROD.JSON': PLAN }, 'dev', ['dev', 'dev/PROD']],
  ['a second plan under one name', { 'prod/P.JSON': PLAN }, 'all=.', ['all', 'all/prod']],
  [
    'a copy in the cache',
    { [`dev/${CACHE}/plan.json`]: PLAN, [`dev/${CACHE}/tfplan`]: BINARY },
    '.',
    ['dev'],
    { [`dev/${CACHE}/plan.json`]: 'copy', [`dev/${CACHE}/tfplan`]: 'by-product' },
  ],
  [
    'an empty copy in the cache',
    { [`dev/${CACHE}/plan.json`]: '' },
    '**/plan.json',
    ['dev'],
    { [`dev/${CACHE}/plan.json`]: 'by-product' },
  ],
  [
    'another plan in the cache',
    { [`dev/${CACHE}/plan.json`]: OTHER_PLAN },
    '.',
    ['dev', 'dev/plan/2'],
  ],
  [
    "a module's own sample",
    {
      [`dev/${CACHE}/.terragrunt-source-version`]: 'v',
      [`dev/${CACHE}/test/plan.json`]: OTHER_PLAN,
    },
    '.',
    ['dev'],
    { [`dev/${CACHE}/test/plan.json`]: 'downloaded' },
  ],
  [
    'packages',
    {
      'node_modules/a/plan.json': PLAN,
      'node_modules/a/b.json': '{',
      '.terraform/providers/p': Buffer.alloc(9),
    },
    '.',
    ['dev'],
    { 'node_modules/a/plan.json': 'downloaded' },
  ],
  [
    'a package by its name',
    { 'node_modules/a/plan.json': PLAN },
    'node_modules/*/*.json',
    ['node_modules/a'],
  ],
  [
    'other JSON',
    {
      'manifest.json': '{"stacks":{}}',
      'terraform.tfstate': STATE,
      'backup-plan.json': '[]',
      'tsconfig.json': '{ // a\n}',
    },
    '.',
    ['dev'],
    {
      'manifest.json': 'not-a-plan',
      'terraform.tfstate': 'not-a-plan',
      'backup-plan.json': 'not-a-plan',
      'tsconfig.json': 'not-a-plan',
    },
  ],
  [
    'source and prose',
    {
      'README.md': `Plan: 1 to add\n${PLAN}`,
      'plan.tf': '',
      '.gitkeep': '',
      'code.zip': zipSync({ a: strToU8('a') }),
    },
    '.',
    ['dev'],
  ],
  [
    'what a plan leaves',
    { 'dev/tfplan': BINARY, 'dev/plan.log': LOG, 'dev/plan.err': '' },
    '.',
    ['dev'],
    { 'dev/tfplan': 'by-product', 'dev/plan.log': 'by-product', 'dev/plan.err': 'by-product' },
  ],
  [
    'JSON kept apart',
    { 'envs/dev/tfplan': BINARY },
    '.',
    ['dev'],
    { 'envs/dev/tfplan': 'by-product' },
  ],
  [
    'one file for two binary plans',
    { 'a/tfplan': BINARY, 'b/tfplan': BINARY, 'all.json': `[a] ${PLAN}\n[b] ${PLAN}` },
    '.',
    ['a', 'b', 'dev'],
    { 'a/tfplan': 'by-product', 'b/tfplan': 'by-product' },
  ],
])('%s', async (...[, tree, spec, names, passedOver = {}]) => {
  expect(await search(besideDev(tree), spec)).toEqual({ names, passedOver });
});

test.each(['prod (eu)', 'env=prod', '[x]', '{a,b}', 'a+b@(c)', '!prod'])(
  'a glob works beneath %s',
  async (folder) => {
    const workspace = plant({ [`${folder}/a/plan.json`]: PLAN, 'prod/a/plan.json': PLAN });
    for (const glob of ['*/plan.json', '**/*.json', '{a,a}/plan.json']) {
      expect((await search(workspace, `${folder}/${glob}`)).names).toEqual([`${folder}/a`]);
    }
  },
);

describe.each([false, true])('where plans may be missing: %s', (mayBeMissing) => {
  test.each<[string, Tree[string], RegExp]>([
    ['prod.json', '', /is empty/],
    ['.prod.JSON', '\n', /is empty/],
    ['prod', PLAN.slice(0, 12), /is cut off/],
    ['prod.tfvars.json', PLAN.slice(0, 60), /is cut off/],
    ['prod.txt', PLAN.slice(0, -9), /is cut off/],
    ['prod.json', '{"a":', /is cut off/],
    ['prod.json', 'oops', /holds no plan/],
    ['prod.json', Buffer.alloc(64), /holds no plan/],
    ['prod.json', 'Error: no credentials', /error message/],
    ['prod.json', '{"errors":[{"status":"404"}]}', /not a plan/],
    ['prod.json', '{"format_version":"1.0"}', /state JSON/],
    ['prod.json', LOG, /streaming log/],
    ['prod.json', { to: 'gone' }, /does not exist/],
    ['prod/plan.json', '{}', /not a plan/],
    ['prod/plan.json', STATE, /state file/],
    ['prod/out.log', LOG, /streaming log/],
    ['prod/out.txt', 'Plan: 0 to add, 0 to change, 1 to destroy.', /as text/],
    ['prod/tfplan', BINARY, /binary plan/],
    ['prod/tfplan', '{"remote_plan_format":1,"run_id":"run-1"}', /points to a run in HCP/],
    ['prod.gz', gzipSync(PLAN), /gzip/],
    ['wrapped.json', `{"plan":${PLAN}}`, /not a plan/],
    ['quoted.json', JSON.stringify({ msg: PLAN }), /not a plan/],
    ['list.json', `[${PLAN}]`, /not a plan/],
    ['hcp', '{"plan_format_version":"1.2"}', /redacted plan of HCP.*admin access/],
    [`prod/${CACHE}/plan.json`, '', /is empty/],
  ])('a folder is refused for %s (%#)', async (path, content, reason) => {
    const result = search(besideDev({ [path]: content }), '.', { mayBeMissing });
    await expect(result).rejects.toThrow(reason);
    await expect(result).rejects.toThrow(`\`${path}\``);
  });
});

test.each<[string, Tree, RegExp]>([
  ['{dev,prod}/plan.json', {}, /No file matches `prod\/plan.json`, which/],
  ['{dev,p-{eu,us}}', { 'p-eu/plan.json': PLAN }, /`p-us`/],
  ['{dev,prod}/*.json', { 'prod/manifest.json': '{}' }, /No plan matches `prod\/\*.json`/],
  ['*/plan.json', { 'prod/plan.json': { to: 'gone' } }, /`prod\/plan.json` does not exist/],
  ['manifest.json', { 'manifest.json': '{"a":1}' }, /not a plan/],
  ['p', { 'p/dev.json': PLAN, 'p/prod.tfplan': BINARY }, /`p\/prod.tfplan` is a binary/],
  [
    'p',
    { 'p/plan.json': PLAN, 'p/a.tfplan': BINARY, 'p/b.tfplan': BINARY },
    /`p\/b.tfplan` is a binary/,
  ],
  ['p', { 'p/a/x.txt': PLAN, 'p/b/x.txt': '' }, /`p\/b\/x.txt` is empty/],
  ['p/*', { 'p/dev': PLAN, 'p/prod': '' }, /`p\/prod` is empty/],
  ['p', { 'p/dev': PLAN, 'p/prod': '' }, /`p\/prod` is empty/],
  [
    'p',
    { 'p/.terragrunt-cache/a/b/p.json': PLAN, 'p/.terragrunt-cache/a/c/p.json': OTHER_PLAN },
    /different plans of one/,
  ],
])('refuses %s (%#)', async (spec, tree, reason) => {
  await expect(search(besideDev(tree), spec)).rejects.toThrow(reason);
});

test('where no plan is due, a list may lack a member', async () => {
  const { names } = await search(besideDev({}), '{dev,prod}/plan.json', { mayBeMissing: true });
  expect(names).toEqual(['dev']);
});

test('a mask hides the name of a file that is passed over', async () => {
  const { passedOver } = await search(besideDev({ 'acme-corp.json': '{}' }), '.', {
    masks: ['acme-corp'],
  });
  expect(Object.keys(passedOver)).toEqual(['(sensitive).json']);
});

// Root reads everything.
(process.getuid?.() ? test : test.skip).each(['.', '*/plan.json', '**/*.json'])(
  'a shut folder is refused by %s',
  async (spec) => {
    const workspace = besideDev({ 'prod/plan.json': PLAN });
    chmodSync(join(workspace, 'prod'), 0);
    const result = await search(workspace, spec, { mayBeMissing: true }).catch(String);
    chmodSync(join(workspace, 'prod'), 0o700);
    expect(result).toMatch(/`prod.*cannot be read \(EACCES/);
  },
);

test.each([
  ['a{,-b}', ['a', 'a-b']],
  ['{08..10}', ['08', '09', '10']],
  ['{a}/{b,c}', ['{a}/b', '{a}/c']],
  ['\\{a,b}', ['\\{a,b}']],
  ['{a,b', ['{a,b']],
])('%s lists %j', (pattern, members) => {
  expect(expandBraces(pattern)).toEqual(members);
});
