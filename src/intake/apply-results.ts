/** Compares plans with the logs of their applies, to give the result of each apply. */
import { hasStarted } from '../log/root-log.js';
import { compareActions } from '../log/actions.js';
import { comparePlanWithLog, type Comparison } from '../log/progress.js';
import { countChanges } from '../model/counts.js';
import { InputError } from '../model/errors.js';
import { applyResultOf, type ApplyResult } from '../model/apply-result.js';
import { quote, quotedList } from '../model/prose.js';
import type { Plan } from '../plan/plan.js';
import { readFile } from '../plan/read.js';
import { isOfOpenTofu } from '../plan/tool-version.js';
import type { Presenter } from '../redact/presenter.js';
import { pathWithin } from '../source/files.js';
import { pairLogs, type Attempt, type Pairing } from './attempts.js';
import { viewOfErrors, type ErrorOptions } from './errors.js';
import { attemptsOf, type RawPlan } from './failed-plans.js';
import { findFiles, type PlanFile } from './find-files.js';
import { readLogs, type Logged } from './logs.js';
import { namePlans } from './name-plans.js';

export interface ApplyResultOptions extends Pairing, ErrorOptions {
  logs: readonly string[];
}

function whyNotRun({ logs, plan }: Attempt, workspace: string): string {
  const [log] = logs;
  const label = log && quote(pathWithin(workspace, log.path) ?? log.path);
  if (!plan || plan.errored)
    return "Planning did not finish, and no log shows an apply. See the job's log.";
  let lack = `The log ${label ?? ''} shows no apply`;
  if (!log) lack = 'No `log` belongs to this plan';
  else if (log.isAbsent) lack = `The log ${label ?? ''} does not exist`;
  else if (log.isEmpty) lack = `The log ${label ?? ''} is empty`;
  return `${lack}. Either an earlier step stopped the job, or the apply's output was not kept, as with ${quote('2>&1 | tee apply.log')}.`;
}

/** Why the log does not seem to be this plan's. Undefined if the two agree. */
function doubtAbout(comparison: Comparison, isComplete: boolean, show: Presenter) {
  const { foreign, gone, unfinished, notReached } = comparison;
  const names = (addresses: string[]) =>
    quotedList(
      addresses.map((it) => show.address(it)),
      3,
    );
  const advice = 'Apply the saved plan that `plan` was made from, and keep the whole log.';
  if (foreign.length > 0)
    return `The log belongs to another plan: what it does to ${names(foreign)} is not in this one. ${advice}`;
  const open = [...gone, ...unfinished, ...notReached].map(({ address }) => address);
  if (isComplete && open.length > 0)
    return `The log belongs to another plan, or has gaps: its apply is complete without ${names(open)}. ${advice}`;
  return undefined;
}

function describePlan({ changes, outputs, invocations }: Plan): Partial<ApplyResult> {
  const real = changes.flatMap(({ kind, previousAddress, importing }) =>
    kind === 'no-op' ? [] : { kind, movedFrom: previousAddress, imported: importing || undefined },
  );
  return {
    counts: countChanges(real),
    hasChanges: real.some(({ kind }) => kind !== 'read') || outputs.size + invocations.length > 0,
  };
}

/** What the logs say about the state and its lock. A completed apply has released its lock. */
function describeState(logs: readonly Logged[], plan?: Plan): Partial<ApplyResult> {
  const isTofu = plan && isOfOpenTofu(plan);
  return {
    tool: logs.find(({ tool }) => tool)?.tool ?? (isTofu ? 'tofu' : 'terraform'),
    stateProblem: logs.findLast(({ stateProblem }) => stateProblem)?.stateProblem,
    mayBeLocked: logs.some(({ mayBeLocked, applied }) => mayBeLocked && !applied) || undefined,
  };
}

function compare(plan: Plan, logs: readonly Logged[], applied: Logged['applied'], show: Presenter) {
  const progress = logs.flatMap((log) => log.progress);
  const comparison = comparePlanWithLog(plan, progress, applied);
  const actions = logs.flatMap((log) => log.actions);
  const { pending, invoked } = compareActions(plan, actions, comparison.done, Boolean(applied));
  show.meet(plan.changes.map(({ address }) => address));
  const shown = <T extends { address: string }>(list: T[]) =>
    list.map((each) => ({ ...each, address: show.address(each.address) }));
  const lists = {
    gone: shown(comparison.gone),
    unfinished: shown(comparison.unfinished),
    notReached: shown(comparison.notReached),
    done: shown(comparison.done),
    ...(plan.invocations.length > 0 && {
      pendingActions: shown(pending).map(({ trigger, ...action }) => ({
        ...action,
        trigger: trigger && show.address(trigger),
      })),
      invoked: invoked.map((address) => show.address(address)),
    }),
  };
  return {
    comparison,
    lists,
    isActionRunning: pending.some(({ stage }) => stage === 'unfinished'),
  };
}

/** Warns when an object has an error but the log shows no progress, as with `-concise`. */
function whyNoProgress(logs: readonly Logged[]): string | undefined {
  const isHidden =
    !logs.some(hasStarted) && logs.some((log) => log.errors.some((it) => it.address));
  return isHidden
    ? `The log shows no progress. If ${quote('-concise')} hid it, any of the changes may have been made, and objects may be destroyed.`
    : undefined;
}

function judge(
  attempt: Attempt,
  shownErrors: Pick<ApplyResult, 'errors'>,
  show: Presenter,
  workspace: string,
): ApplyResult {
  const { logs, fault } = attempt;
  const plan = attempt.plan?.errored ? undefined : attempt.plan;
  const applied = logs.findLast((log) => log.applied)?.applied;
  const isStarted = logs.some(hasStarted);
  // An error does not count if a finished plan or apply follows it, as after a retry. An error that
  // may only be a warning's text counts unless the apply finished.
  const hasFailed = logs.some(
    ({ errors, ...log }) =>
      errors.length > 0 &&
      !log.applied &&
      (!log.isPlanned || (!applied && errors.at(-1)?.mayBeQuoted)),
  );
  const result = (
    state: ApplyResult['state'],
    ...reasons: (string | undefined)[]
  ): ApplyResult => ({
    ...applyResultOf(
      '',
      state,
      reasons.flatMap((reason) => reason ?? []),
    ),
    ...(plan && describePlan(plan)),
    ...describeState(logs, plan),
    ...((hasFailed || state === 'unknown') && shownErrors),
  });

  if (!hasFailed && !isStarted) return result('not-run', fault ?? whyNotRun(attempt, workspace));
  if (!plan) {
    const lack = fault ?? 'The plan JSON is missing, so the log cannot be compared with it.';
    if (!isStarted) return result('unplanned');
    return result(hasFailed ? 'failed' : 'unknown', lack);
  }

  const { comparison, lists, isActionRunning } = compare(plan, logs, applied, show);
  const doubt = doubtAbout(comparison, applied !== undefined && !hasFailed, show);
  const pushed = logs.some(({ wasPushed }) => wasPushed)
    ? 'The state has been pushed since, so the backend has what was applied.'
    : undefined;
  if (hasFailed) return { ...result('failed', doubt, whyNoProgress(logs), pushed), ...lists };
  if (doubt !== undefined) return { ...result('unknown', doubt), gone: applied ? [] : lists.gone };
  if (applied && !isActionRunning) {
    const twice = comparison.createdTwice.map((address) => show.address(address));
    const forked = `A retry ran although the state was not saved, and created ${quotedList(twice, 3)} again. Look for the first objects, which Terraform no longer manages, and delete them.`;
    const isForked = twice.length > 0 && logs.some(({ stateProblem }) => stateProblem);
    const saved = { ...lists, stateProblem: undefined };
    return { ...(isForked ? result('unknown', forked) : result('applied')), ...saved };
  }
  const cut = `The log ends before the apply does. The job was stopped, the log is truncated, or it lacks the errors because the command had no ${quote('2>&1')}.`;
  return { ...result('unknown', cut), ...lists };
}

function plansIn(file: PlanFile, workspace: string): RawPlan[] {
  const label = quote(pathWithin(workspace, file.path) ?? file.path);
  return readFile(file.path, { watches: () => false }, label).map((document) => {
    if ('plan' in document) return { file, ...document };
    throw new InputError(`${label} is a saved review. Pass the JSON of the plan that was applied.`);
  });
}

export async function readApplyResults(options: ApplyResultOptions): Promise<ApplyResult[]> {
  const { specs, workspace } = options;
  const logs = await readLogs(options.logs, workspace);
  const found = await attemptsOf(
    {
      find: (onlyPlans) => findFiles(specs, workspace, { onlyPlans }),
      read: (file) => plansIn(file, workspace),
    },
    true,
  );
  const attempts = await pairLogs(
    found,
    logs,
    options,
    (log) => log.errors.length > 0 || hasStarted(log),
  );
  const { show, errorsOf } = viewOfErrors(attempts, options);
  const names = namePlans(attempts, options);
  return attempts.map((attempt, index) => {
    const result = judge(attempt, errorsOf(attempt), show, workspace);
    const reasons = result.reasons.map((reason) => show.name(reason));
    return { ...result, reasons, name: show.name(names[index] ?? '') };
  });
}
