/* What the run's event changes in the checkout. */
import { resolve } from 'node:path';
import { InputError } from '../model/errors.js';
import { quote } from '../model/prose.js';
import { changesSince, UnknownBase, type Base, type Changes } from '../roots/history.js';
import { git } from '../source/git.js';
import { log } from './runner.js';
import type { Step } from './step.js';

export function checkoutOf({ inputs, context }: Step): string {
  return resolve(context.workspace, inputs.source ?? '.');
}

async function baseOfPullRequest(step: Step, base: string, head: string): Promise<Base> {
  const top = checkoutOf(step);
  // The test merge can be made on a newer base than the event names.
  const commit = await git(top, 'cat-file', 'commit', 'HEAD');
  const [, first, second] = /^tree \w+\nparent (\w+)\nparent (\w+)\n/.exec(commit ?? '') ?? [];
  if (first && second === head) return { ref: first };
  const { eventName, payload } = step.context;
  const startsAtBase = eventName === 'pull_request_target' && payload.action !== 'closed';
  if (startsAtBase && (await git(top, 'merge-base', '--is-ancestor', head, 'HEAD')) === undefined) {
    throw new InputError(
      "The checkout lacks the pull request's changes, so nothing would be selected. Use the event `pull_request`.",
    );
  }
  return { ref: base, isBranch: true };
}

async function baseOf(step: Step): Promise<Base | undefined> {
  const { pull_request: pull, merge_group: group, before } = step.context.payload;
  if (group?.base_sha) return { ref: group.base_sha };
  if (pull?.base?.sha) return baseOfPullRequest(step, pull.base.sha, pull.head?.sha ?? '');
  // On a branch's first push, `before` is all zeros.
  const isPush = step.context.eventName === 'push' && before && /[^0]/.test(before);
  return isPush ? { ref: before } : undefined;
}

/** Undefined where there is nothing to compare with, as on a schedule: then everything counts. */
export async function changesOf(step: Step): Promise<Changes | undefined> {
  const { since } = step.inputs;
  if (since !== undefined && /[^0]/.test(since))
    return changesSince(checkoutOf(step), { ref: since });
  const base = await baseOf(step);
  try {
    return base && (await changesSince(checkoutOf(step), base));
  } catch (error) {
    if (!(error instanceof UnknownBase)) throw error;
    log.warning(
      `${quote(base?.ref ?? '')} is not in the history, as after a force push, so everything is selected.`,
    );
    return undefined;
  }
}
