/* Narrows Terragrunt's list of units to those that the change affects. */
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { isAbsolute, posix, resolve } from 'node:path';
import * as z from 'zod';
import { InputError } from '../../model/errors.js';
import { counted, quote } from '../../model/prose.js';
import { asUtf8, fileChunks } from '../../plan/bytes.js';
import { gitCall } from '../../source/git.js';
import { affectedUnits, unitsOf, type Component } from '../../source/terragrunt/affected.js';
import { lineageOf } from '../../source/terragrunt/named-paths.js';
import { UNIT_FILE } from '../../source/terragrunt/unit.js';
import { log, setOutput } from '../runner.js';
import type { Outcome, Step } from '../step.js';

const FIND = quote('terragrunt find --json --dag --dependencies --reading --include');

const path = z.string().transform((text) => posix.normalize(text.replaceAll('\\', '/')));
const listing = z.array(
  z.object({
    type: z.string(),
    path: path.refine((text) => !isAbsolute(text) && !/^\.\.(?:\/|$)/.test(text)),
    dependencies: z.array(path).default([]),
    reading: z.array(path).default([]),
    include: z.record(z.string(), path).default({}),
  }),
);

function readComponents(file: string | undefined, workspace: string): Component[] {
  try {
    const chunks = asUtf8(fileChunks(resolve(workspace, file ?? '')));
    const text = Buffer.concat(Array.from(chunks, (chunk) => Buffer.from(chunk))).toString();
    return listing
      .parse(JSON.parse(text.replace(/^\ufeff/, '')))
      .map(({ include, ...rest }) => ({ ...rest, includes: Object.values(include) }));
  } catch {
    throw new InputError(
      `The input ${quote('units')} must name a file that holds the output of ${FIND}, run at the top of the repository.`,
    );
  }
}

function gitFiles(folder: string, command: string[], remedy: string): string[] {
  try {
    const { args, cwd } = gitCall(folder, command);
    const options = { cwd, encoding: 'utf8', stdio: 'pipe', maxBuffer: Infinity } as const;
    return execFileSync('git', args, options).split('\0').slice(0, -1);
  } catch {
    throw new InputError(remedy);
  }
}

export function run({
  inputs: { units: file, since },
  context: { workspace },
}: Step): Promise<Outcome> {
  const components = readComponents(file, workspace);
  const all = unitsOf(components).map(({ path: unit }) => unit);
  const tracked = gitFiles(
    workspace,
    ['ls-files', '-z'],
    `The workspace is no Git checkout. Run ${quote('actions/checkout')} first.`,
  );
  const isTracked = new Set(tracked);
  const stray = components.find(({ path: folder }) => !existsSync(resolve(workspace, folder)));
  if (stray) {
    throw new InputError(
      `The workspace has no folder ${quote(stray.path)}. Run ${FIND} at the top of the repository.`,
    );
  }
  const bare = components.find(
    ({ type, path: stack }) =>
      type === 'stack' &&
      !all.some(
        (unit) => lineageOf(unit).includes(stack) && !isTracked.has(posix.join(unit, UNIT_FILE)),
      ),
  );
  if (bare && !existsSync(resolve(workspace, bare.path, '.terragrunt-stack'))) {
    throw new InputError(
      `The stack ${quote(bare.path)} has no units. Run ${quote('terragrunt stack generate')} before ${quote('terragrunt find')}.`,
    );
  }

  let selected = all;
  // On a branch's first push, the commit before it is all zeros.
  if (since !== undefined && /[^0]/.test(since)) {
    const changed = gitFiles(
      workspace,
      ['diff', '--name-only', '--no-renames', '-z', '--end-of-options', since, 'HEAD', '--'],
      `The checkout has no commit ${quote(since)} to compare with. Check out with ${quote('fetch-depth: 0')}, or set ${quote('since')} to a commit of this branch.`,
    );
    const affected = affectedUnits(workspace, components, tracked, changed);
    for (const { unit, because } of affected) log.info(`${quote(unit)}: ${quote(because)}`);
    selected = affected.map(({ unit }) => unit);
  }
  setOutput('units', JSON.stringify(selected));
  const message = `Selected ${selected.length} of ${counted(all.length, 'unit')}.`;
  return Promise.resolve({ verdict: 'pass', message });
}
