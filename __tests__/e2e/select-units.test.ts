import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { runAction, standIn } from '../support/action.js';

const UNITS = [
  { type: 'unit', path: 'vpc' },
  { type: 'unit', path: 'app', dependencies: ['vpc'] },
  { type: 'unit', path: 'dns' },
  { type: 'stack', path: 'web' },
  { type: 'unit', path: 'web/cdn' },
];

async function select(units: string | object) {
  const files = ['vpc', 'app', 'dns'].map((unit) => [`${unit}/terragrunt.hcl`, '']);
  return runAction(await standIn(), {
    inputs: { mode: 'select-units', units: 'units.json', since: 'HEAD^' },
    files: { ...Object.fromEntries(files), 'web/terragrunt.stack.hcl': '', 'units.json': units },
    prepare(cwd) {
      const identity = ['-c', 'user.name=t', '-c', 'user.email=t@example.com'];
      const git = (...args: string[]) => execFileSync('git', [...identity, ...args], { cwd });
      git('init', '-q');
      git('add', '.');
      git('commit', '-qm', 'base');
      appendFileSync(join(cwd, 'vpc/terragrunt.hcl'), '# changed');
      git('commit', '-qam', 'change');
      // As `no_dot_terragrunt_stack` generates it.
      mkdirSync(join(cwd, 'web/cdn'));
      writeFileSync(join(cwd, 'web/cdn/terragrunt.hcl'), '');
    },
  });
}

test('selects the changed unit and its dependant, and says why', async () => {
  const { exitCode, outputs, log } = await select(UNITS);
  expect([exitCode, outputs.units]).toEqual([0, '["vpc","app"]']);
  expect(log).toContain('`app` is affected by `vpc`.');
});

test.each([
  ['is cut', '[{"type":', 'must name a file that holds the output'],
  ['has an unknown kind', [{ type: 'Unit', path: 'vpc' }], 'must name a file that holds'],
  ['was made in another folder', [{ type: 'unit', path: 'cdn' }], 'has no folder `cdn`'],
  ["lacks a stack's units", UNITS.slice(0, -1), 'The stack `web` has no units'],
])('refuses a list that %s', async (_, units, message) => {
  const { exitCode, outputs, errors } = await select(units);
  expect([exitCode, outputs.units]).toEqual([1, undefined]);
  expect(errors.join()).toContain(message);
});
