/* Narrows Terragrunt's list of units to those that the change affects. */
import { existsSync } from 'node:fs';
import { isAbsolute, posix, resolve } from 'node:path';
import * as z from 'zod';
import { InputError } from '../../model/errors.js';
import { counted, quote } from '../../model/prose.js';
import { asUtf8, fileChunks } from '../../plan/bytes.js';
import { findLayout } from '../../roots/layout.js';
import { affectedUnits, unitsOf, type Component } from '../../roots/terragrunt/affected.js';
import { appliesUnits, unitApplyBlockers } from '../../roots/terragrunt/apply-blockers.js';
import { openTree } from '../../roots/tree.js';
import { openFiles, pathFrom, pathWithin, upFrom } from '../../source/files.js';
import { gitBytes } from '../../source/git.js';
import { UNIT_FILE } from '../../source/terragrunt/unit.js';
import { changesOf, editsOwnWorkflow, trialNote } from '../event-changes.js';
import { log, setOutput } from '../runner.js';
import type { Outcome, Step } from '../step.js';

const FIND = quote('terragrunt find --json --dag --dependencies --reading --include');

const APPLY_EVENTS = ['push', 'workflow_dispatch'];

const path = z.lazy(() =>
  z.string().transform((text) => posix.normalize(text.replaceAll('\\', '/'))),
);
const listing = z.lazy(() =>
  z.array(
    z.object({
      type: z.enum(['unit', 'stack']),
      path: path.refine((text) => !isAbsolute(text) && !/^\.\.(?:\/|$)/.test(text)),
      dependencies: z.array(path).default([]),
      reading: z.array(path).default([]),
      include: z.record(z.string(), path).default({}),
    }),
  ),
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

function fromTop(component: Component, prefix: string): Component {
  const moved = (file: string) => posix.relative(prefix, file) || '.';
  return {
    type: component.type,
    path: moved(component.path),
    dependencies: component.dependencies.map(moved),
    reading: component.reading.map(moved),
    includes: component.includes.map(moved),
  };
}

/** Refuses an incomplete list of units, which would look like a change that affects none. */
function refuseIncomplete(
  components: readonly Component[],
  workspace: string,
  isTracked: (file: string) => boolean,
) {
  const stray = components.find(({ path: folder }) => !existsSync(resolve(workspace, folder)));
  if (stray) {
    throw new InputError(
      `The workspace has no folder ${quote(stray.path)}. Run ${FIND} at the top of the repository.`,
    );
  }
  const generated = new Set(
    components
      .filter(({ type, path: unit }) => type === 'unit' && !isTracked(posix.join(unit, UNIT_FILE)))
      .flatMap(({ path: unit }) => upFrom(unit)),
  );
  const files = openFiles(workspace, workspace);
  const bare = components.find(
    ({ type, path: stack }) =>
      type === 'stack' &&
      !generated.has(stack) &&
      files.list(resolve(workspace, stack, '.terragrunt-stack')).length === 0,
  );
  if (bare) {
    throw new InputError(
      `The stack ${quote(bare.path)} has no units. Run ${quote('terragrunt stack generate')} before ${quote('terragrunt find')}.`,
    );
  }
}

export async function run(step: Step): Promise<Outcome> {
  const { workspace, repository } = step.context;
  const { top } = repository;
  const found = readComponents(step.inputs.units, workspace);
  // Terragrunt may have run above a checkout that has a `path`. The output keeps its names.
  const ranAbove = found.every(
    ({ path: folder }) =>
      existsSync(resolve(workspace, folder)) &&
      pathWithin(top, resolve(workspace, folder)) !== undefined,
  );
  const prefix = ranAbove ? pathFrom(workspace, top) : '';
  const components = prefix === '' ? found : found.map((component) => fromTop(component, prefix));
  const listed = await gitBytes(top, ['ls-files', '-z']);
  if (listed === undefined) {
    throw new InputError(
      `The workspace is not a git checkout. Run ${quote('actions/checkout')} first.`,
    );
  }
  const tracked = new Set(listed.toString().split('\0').slice(0, -1));
  refuseIncomplete(components, top, (file) => tracked.has(file));

  const all = unitsOf(components).map(({ path: unit }) => unit);
  if (all.length === 0)
    log.warning('Terragrunt lists no unit. Check the filters of `terragrunt find`.');
  let selected = all;
  const changes = await changesOf(step, top);
  const layout = findLayout(openTree(top));
  if (changes) {
    // Files that Terragrunt has just generated are not changes.
    const changed = [...changes.keys()].filter(
      (file) => tracked.has(file) || changes.get(file) !== undefined,
    );
    const affected = affectedUnits(top, layout, components, [...tracked], changed);
    for (const { unit, because } of affected) {
      log.info(`${quote(unit)} is affected by ${quote(because)}.`);
    }
    selected = affected.map(({ unit }) => unit);
    // Terragrunt lists a unit after those that it depends on, so the first one needs no other.
    const trial = all.find((unit) => !layout.isIgnored(unit));
    if (selected.length === 0 && trial !== undefined && editsOwnWorkflow(step, changes)) {
      selected = [trial];
      log.notice(trialNote(trial));
    }
  }
  // The apply job has no later step that could skip a unit, so a blocker fails this step.
  if (APPLY_EVENTS.includes(step.context.eventName ?? '') && appliesUnits(layout)) {
    const checked = selected.filter((unit) => !layout.isIgnored(unit));
    const blockers = unitApplyBlockers(layout, checked);
    if (blockers.length > 0) throw new InputError(blockers.join(' '));
  }
  setOutput('units', JSON.stringify(selected.map((unit) => posix.join(prefix, unit))));
  return {
    verdict: 'pass',
    message: `Selected ${selected.length} of ${counted(all.length, 'unit')}.`,
  };
}
