import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { ROOT } from './support/plans.js';

const read = (path: string) => readFileSync(join(ROOT, path), 'utf8');
const sections = read('docs/pipelines.md')
  .split(/^##? /m)
  .slice(1)
  .map((text) => [text.split('\n')[0], /```yaml\n(.*?)```/s.exec(text)?.[1] ?? ''] as const);

test('the page has the headings that `init` links to', () => {
  expect(sections.slice(1).map(([heading]) => heading)).toEqual([
    'Reusable workflows',
    'Var files and workspaces',
    'Terragrunt',
    'Terramate',
    'Atmos',
    'HCP Terraform',
    'Renovate',
  ]);
});

test.each(sections)('the recipe "%s" ends in a step with inputs that exist', (_, recipe) => {
  const steps: any[] = parse(recipe);
  const { uses, with: inputs } = steps.at(-1);
  expect(uses).toBe('OWNER/plangate@v1');
  expect(inputs.plan).toMatch(/\.json$/);
  expect(Object.keys(parse(read('action.yml')).inputs)).toEqual(
    expect.arrayContaining(Object.keys(inputs)),
  );
  for (const [, id, output] of recipe.matchAll(/steps\.(\w+)\.outputs\.(\w+)/g)) {
    expect(steps.find((step) => step.id === id).run).toContain(`echo "${output}=`);
  }
});

test('bash can parse every command', () => {
  const input = sections
    .flatMap(([, recipe]) => parse(recipe).flatMap(({ run }: any) => run ?? []))
    .join('\n');
  expect(spawnSync('bash', ['-n'], { input, encoding: 'utf8' })).toMatchObject({ status: 0 });
});
