/* What the run's event changes in the checkout. */
import { resolve } from 'node:path';
import { quote } from '../model/prose.js';
import { changesSince, UnknownBase, type Base, type Changes } from '../roots/history.js';
import { git } from '../source/git.js';
import { log } from './runner.js';
import type { Step } from './step.js';

export function checkoutOf({ inputs, context }: Step): string {
  return resolve(context.workspace, inputs.source ?? '.');
}

async function baseOf(step: Step): Promise<Base | undefined> {
  const { pull_request: pull, merge_group: group, before } = step.context.payload;
  if (group?.base_sha) return { ref: group.base_sha };
  if (pull?.base?.sha) {
    // The test merge can be made on a newer base than the event names.
    const head = await git(checkoutOf(step), 'cat-file', 'commit', 'HEAD');
    const [, first, second] = /^tree \w+\nparent (\w+)\nparent (\w+)\n/.exec(head ?? '') ?? [];
    if (first && second === pull.head?.sha) return { ref: first };
    return { ref: pull.base.sha, isBranch: true };
  }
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
