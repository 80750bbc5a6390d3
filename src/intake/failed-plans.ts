/** Reads plans with their logs and their warnings. A failed plan is reviewed as an errored plan, with its errors. */
import { once } from '../model/collections.js';
import { InputError } from '../model/errors.js';
import { quote, sentences } from '../model/prose.js';
import type { Finding, PlanReview } from '../model/review.js';
import type { Plan } from '../plan/plan.js';
import { readChunks } from '../plan/read.js';
import type { Presenter } from '../redact/presenter.js';
import { pathWithin } from '../source/files.js';
import { pairLogs, type Attempt, type Pairing } from './attempts.js';
import { viewOfErrors, type ErrorOptions } from './errors.js';
import type { PlanFile } from './find-files.js';
import { readLogs, type Logged } from './logs.js';
import type { Unnamed } from './name-plans.js';
import { isMissing, statOf } from './walk.js';
import { warningsOf } from './warnings/index.js';

export interface RawPlan extends Unnamed {
  plan: Plan;
  /** Adds what the log says to the plan's review. */
  amend?: (review: PlanReview, show: Presenter) => PlanReview;
}

export interface PlanSource {
  find: (onlyPlans: boolean) => Promise<PlanFile[]>;
  read: (file: PlanFile) => RawPlan[];
}

const ERRORED = '{"format_version":"1.2","planned_values":{},"resource_changes":[],"errored":true}';

function erroredPlan(): Plan {
  const [document] = readChunks([Buffer.from(ERRORED)], 'A failed plan', () => false);
  return (document as { plan: Plan }).plan;
}

/** An error does not count if a finished plan follows it, as after a retry. */
const hasFailed = ({ errors, isPlanned }: Logged) => errors.length > 0 && !isPlanned;

function whyNoPlan({ file, logs }: Attempt, workspace: string): string {
  const label = (path: string) => quote(pathWithin(workspace, path) ?? path);
  const lack = `${label(file.path)} ${isMissing(file.path) ? 'does not exist' : 'is empty'}`;
  const log = logs.find(({ isAbsent }) => !isAbsent) ?? logs[0];
  if (log?.isAbsent === undefined && log)
    return `${lack}, and ${label(log.path)} holds no error from Terraform. See the plan job's log, and write standard error to that file too, with ${quote('2>&1')}.`;
  return sentences(
    `${lack}, and ${log ? `the log ${label(log.path)} is missing` : 'it has no log'}.`,
    "An earlier step probably failed: see the plan job's log.",
  );
}

/** With `isLenient`, an unreadable file becomes an attempt with a `fault`, and does not throw. */
export async function attemptsOf(source: PlanSource, isLenient: boolean): Promise<Attempt[]> {
  const attempts: Attempt[] = [];
  for (const file of await source.find(isLenient)) {
    try {
      for (const raw of source.read(file)) attempts.push({ ...raw, logs: [] });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const isUnwritten =
        file.path !== '-' && (isMissing(file.path) || statOf(file.path)?.size === 0);
      if (!isUnwritten && !isLenient) throw error;
      attempts.push({ file, fault: isUnwritten ? undefined : error.message, logs: [] });
    }
  }
  return attempts;
}

export async function plansWithLogs(
  source: PlanSource,
  options: Pairing & ErrorOptions & { logs?: readonly string[] },
): Promise<RawPlan[]> {
  const logs = await readLogs(options.logs ?? [], options.workspace);
  // A failed log blocks the run anyway, so an unreadable plan must not hide the log's errors.
  const found = await attemptsOf(source, logs.some(hasFailed));
  const attempts = await pairLogs(found, logs, options, ({ errors }) => errors.length > 0);
  const isSound = ({ plan, logs }: Attempt) =>
    plan && !logs.some((log) => (plan.errored ? log.errors.length > 0 : hasFailed(log)));
  const view = once(() => viewOfErrors(attempts, options));
  return attempts.map((attempt): RawPlan => {
    const { file, unit, plan, fault } = attempt;
    const warned = (review: PlanReview, shown: Presenter): PlanReview => ({
      ...review,
      findings: [
        ...review.findings,
        ...warningsOf({ attempt, review, show: shown, view, options }),
      ],
    });
    if (plan && isSound(attempt)) return { file, unit, plan, amend: warned };
    const { errorsOf, show } = view();
    const shownErrors = errorsOf(attempt);
    const hasErrors = shownErrors.errors.length > 0;
    const message = hasErrors
      ? 'Planning failed.'
      : show.name(fault ?? whyNoPlan(attempt, options.workspace));
    // A `check-failed` finding repeats a condition's message, so it goes if an error is withheld.
    const isWithheld =
      shownErrors.errorsOmitted !== undefined || shownErrors.errors.some((it) => it.withheld);
    const isRepeat = ({ rule }: Finding) =>
      rule === 'plan-errored' || (rule === 'check-failed' && isWithheld);
    const amend = (review: PlanReview): PlanReview => ({
      ...review,
      ...(hasErrors && shownErrors),
      notes: plan?.errored ? review.notes : [],
      findings: [
        { rule: 'plan-errored', severity: 'high', message },
        ...review.findings.filter((finding) => plan?.errored && !isRepeat(finding)),
      ],
    });
    // A plan without errors whose log failed is left over from an earlier run, so it is dropped.
    return {
      file,
      unit,
      plan: plan?.errored ? plan : erroredPlan(),
      amend: (review, shown) => warned(amend(review), shown),
    };
  });
}
