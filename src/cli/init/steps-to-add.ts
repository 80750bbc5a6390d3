/* What to add to each job that plans or applies already, as text for the terminal. */
import { posix } from 'node:path';
import { groupBy, unique } from '../../model/collections.js';
import { loadYaml } from '../../model/load-yaml.cjs';
import { counted, quote, quotedList, sentences } from '../../model/prose.js';
import { manualAt } from '../../source/manual.js';
import { PULL_REQUEST_EVENTS, servesPullRequests, type Use } from './existing.js';
import { bare, fit, savedPlanOf } from './fitted-steps.js';
import { jobsToRequire } from './required-check.js';
import { eventsOf, type Job } from './workflows.js';

/** The uses of one job that each need Plangate's step, in one mode. */
interface Place {
  uses: [Use, ...Use[]];
  mode: 'review' | 'verify' | 'auto';
}

const MAX_SHOWN = 8;
const MERGE_EVENTS = [...PULL_REQUEST_EVENTS, 'push'];
const AUTO_EVENTS = [...MERGE_EVENTS, 'workflow_dispatch'];
const MAX_LINE = 140;

function appliesSavedPlan(use: Use): boolean {
  if (use.kind === 'command') return use.command.hasOutDir || savedPlanOf(use) !== undefined;
  return use.kind === 'dflook' && use.step.with?.plan_path !== undefined;
}

/** The plans of the same run that an apply takes up. Verifying those guards the apply. */
function plansFor(apply: Use, plans: readonly Use[]): Use[] {
  const { job } = apply;
  if (!appliesSavedPlan(apply)) return [];
  const own = plans.filter((plan) => plan.job === job);
  if (own.length > 0) return own;
  return plans.filter(
    (plan) => plan.job.file === job.file && job.needs.includes(plan.job.id ?? ''),
  );
}

function placesOf(uses: readonly Use[]): Place[] {
  const plans = uses.filter(({ verb }) => verb === 'plan');
  const applies = uses.filter(({ verb }) => verb === 'apply');
  const applied = new Set(applies.flatMap((apply) => plansFor(apply, plans)));
  const placed = [
    ...plans.flatMap((use) => {
      const reviews = servesPullRequests(use.job);
      if (applied.has(use)) return { use, mode: reviews ? 'auto' : 'verify' } as const;
      return reviews ? ({ use, mode: 'review' } as const) : [];
    }),
    ...applies.flatMap((use) =>
      plansFor(use, plans).length > 0 ? [] : ({ use, mode: 'verify' } as const),
    ),
  ];
  const keyOf = ({ use, mode }: (typeof placed)[number]) =>
    `${mode} ${use.kind === 'elsewhere' ? use.workflow : `${use.job.file} ${use.job.id ?? ''}`}`;
  return [...groupBy(placed, keyOf).values()].map(([first, ...rest]) => ({
    uses: [first.use, ...rest.map(({ use }) => use)],
    mode: first.mode,
  }));
}

function allOf(...conditions: (string | undefined)[]): string | undefined {
  const given = conditions.flatMap((it) => (it ? bare(it) : []));
  const all = given.map((it) => (given.length > 1 && it.includes('||') ? `(${it})` : it));
  return all.join(' && ') || undefined;
}

const otherEvents = ({ uses: [{ job, kind }] }: Place, suited: readonly string[]) =>
  kind === 'elsewhere' ? [] : eventsOf(job).filter((event) => !suited.includes(event));

/** A job that only plans has nothing to review on its other events. */
function guardOf(place: Place): string | undefined {
  const others = place.mode === 'review' ? otherEvents(place, PULL_REQUEST_EVENTS) : [];
  return others.map((event) => `github.event_name != '${event}'`).join(' && ') || undefined;
}

/** A job that applies must verify also on the events that `auto` refuses. */
function modeOf(place: Place): string | undefined {
  if (place.mode !== 'auto') return place.mode === 'review' ? undefined : place.mode;
  const tests = otherEvents(place, AUTO_EVENTS).map((event) => `github.event_name == '${event}'`);
  return tests.length === 0 ? 'auto' : `\${{ (${tests.join(' || ')}) && 'verify' || 'auto' }}`;
}

function suffices(permissions: Job['permissions'], mode: Place['mode']): boolean {
  if (typeof permissions !== 'object') return permissions === 'write-all';
  const reads = (scope: string) => permissions[scope] === 'read' || permissions[scope] === 'write';
  // `verify` reads the earlier runs, for the approvals of merges that were never applied.
  const readsRuns = mode === 'review' || reads('actions');
  return reads('contents') && permissions['pull-requests'] === 'write' && readsRuns;
}

function permissionNote({ uses, mode }: Place): string | undefined {
  const jobs = unique(uses.flatMap(({ job }) => [job, ...job.callers])).filter(
    // A called workflow that names no permissions gets those of its caller.
    ({ id, on, permissions }) =>
      id !== undefined &&
      (permissions !== undefined || on.length > 0) &&
      !suffices(permissions, mode),
  );
  if (jobs.length === 0) return undefined;
  const own = jobs.length === 1 && jobs[0] === uses[0].job;
  const files = unique(jobs.map(({ file }) => file.replace(/.*\//, '')));
  return sentences(
    `${own ? "The job's" : `In ${quotedList(files, 4)}, the`} \`permissions\` need ${mode === 'review' ? '' : '`actions: read`, '}\`contents: read\` and \`pull-requests: write\`.`,
    jobs.some(({ permissions }) => permissions === undefined) &&
      'Naming any permission turns the others off, so also name those that the job uses now.',
  );
}

function othersNote({ uses: [first, ...others], mode }: Place): string | undefined {
  if (others.length === 0) return undefined;
  if (first.kind === 'elsewhere') return `That serves ${counted(others.length, 'more job')} too.`;
  const steps = counted(others.length, 'more such step');
  // A review that waits for approval fails, and would keep the later steps from planning.
  return mode === 'review'
    ? `The job has ${steps}. Put Plangate's step once, after the last, with a line \`NAME=PATH\` in \`plan\` for each plan.${[first, ...others].some((it) => 'step' in it && it.step.if) ? ' List only the plans that are due, and do not give the step the `if` of one of them.' : ''}`
    : `The job has ${steps}. Do the same for each.`;
}

const chainOf = ({ uses: [{ job }] }: Place) => [job, ...job.callers];

function failFastNote(place: Place): string | undefined {
  const job = place.mode === 'verify' ? undefined : chainOf(place).find((it) => it.failsFast);
  return (
    job &&
    `Set \`fail-fast: false\` in the \`strategy\` of ${placeOf(job)}, or a plan that waits for approval cancels the others.`
  );
}

/** `verify` stops every dangerous change of a run that has no pull request to approve it on. */
function unreviewedNote(place: Place): string | undefined {
  const files = chainOf(place)
    .filter(({ on }) => on.length > 0 && !on.some((event) => MERGE_EVENTS.includes(event)))
    .map(({ file }) => posix.basename(file));
  if (place.mode === 'review' || files.length === 0) return undefined;
  return `No merge starts ${quotedList(unique(files), 6)}, so there the step finds no approvals, and stops every change that needs one. Read ${manualAt('docs/apply.md#applies-that-no-merge-starts')} first.`;
}

function maskNote({ uses: [{ job }] }: Place): string | undefined {
  const masks = job.steps.some(
    (step) => step.run?.includes('::add-mask::') || step.with?.['mask-aws-account-id'] === 'true',
  );
  return masks
    ? "The job masks values in its log, which does not hide them in a comment. Put them in the input `mask` of each of Plangate's steps."
    : undefined;
}

const hasStep = ({ steps }: Job, action: string) =>
  steps.some(({ uses = '' }) => /\/plangate@/i.test(uses) || uses === action);

const placeOf = ({ file, id }: Job) =>
  `${quote(file)}${id === undefined ? '' : `, job ${quote(id)}`}`;

/** Plangate's step is the last. Its inputs stand on one line if they fit, as in the README. */
function yamlOf(steps: readonly Record<string, unknown>[]): string[] {
  const document = new (loadYaml().Document)(steps, { aliasDuplicateObjects: false });
  const lines = () => document.toString({ lineWidth: 0, singleQuote: true }).trimEnd().split('\n');
  const spread = lines();
  const inputs = steps.at(-1)?.with;
  document.setIn([steps.length - 1, 'with'], document.createNode(inputs, { flow: true }));
  const joined = lines();
  const last = joined.at(-1) ?? '';
  return last.startsWith('  with: {') && last.length <= MAX_LINE ? joined : spread;
}

function describe(place: Place, action: string): string[] {
  const { uses, mode } = place;
  const [use, ...others] = uses;
  const where = placeOf(use.job);
  if (hasStep(use.job, action)) return [`${where}, has Plangate's step already.`];
  const { text, before = [], inputs, condition, coversAll } = fit(use, others);
  if (!inputs) return [`In ${where}, ${text}`];

  const guard = guardOf(place);
  // One step that reviews several plans must not be skipped with the first of them.
  const isForSeveral = mode === 'review' && others.length > 0;
  const steps = [
    ...before.map((step) => ({ if: allOf(condition, guard), ...step })),
    {
      if: allOf(isForSeveral ? undefined : condition, guard),
      uses: action,
      with: { mode: modeOf(place), ...inputs },
    },
  ];
  const notes = sentences(
    !coversAll && othersNote(place),
    permissionNote(place),
    failFastNote(place),
    maskNote(place),
    unreviewedNote(place),
    mode === 'auto' &&
      chainOf(place).some(({ startsOnAnyPush }) => startsOnAnyPush) &&
      'Limit `push` to the `branches` that are applied: on any other, the step finds no approvals.',
    mode !== 'verify' &&
      chainOf(place).some(({ hasPathFilter }) => hasPathFilter) &&
      `The workflow has a path filter, and a pull request that it leaves out would wait for the required check for ever. Delete the filter to plan every pull request, or move it into the job as ${manualAt('docs/pipelines.md#path-filters')} shows.`,
  );
  return [
    `In ${where}, ${text}`,
    '',
    ...yamlOf(steps).map((line) => `    ${line}`),
    ...(notes ? ['', notes] : []),
  ];
}

/** The main pipeline is likely to be named after the tool, and to start by itself. */
function rankOf({ uses: [{ job, kind }] }: Place): number {
  const isAutomatic = servesPullRequests(job) || eventsOf(job).includes('push');
  const isNamed = kind === 'elsewhere' || /terra|tofu|tf\b/i.test(job.file);
  return (isAutomatic ? 0 : 2) + (isNamed ? 0 : 1);
}

/** An approval is tied to the name, so two environments must not share one. */
function sameNameNote(places: readonly Place[]): string[] {
  const named = places.flatMap(({ uses: [use, ...others] }) => {
    if (use.kind === 'other' || use.kind === 'elsewhere' || use.job.hasMatrix) return [];
    const { name, plan } = fit(use, others).inputs ?? {};
    const keys = typeof (name ?? plan) === 'string' ? String(name ?? plan).split('\n') : [];
    return keys.filter((key) => key && !key.includes('${{')).map((key) => ({ key, job: use.job }));
  });
  const shared = [...groupBy(named, ({ key }) => key).values()].filter(({ length }) => length > 1);
  const files = unique(shared.flat().map(({ job }) => posix.basename(job.file)));
  if (files.length === 0) return [];
  return [
    '',
    `Several jobs in ${quotedList(files, 4)} review a plan of the same name. If they plan different environments, put the environment in each name, there and at the apply: \`name: staging/infra\`, or \`staging/infra=infra/plan.json\` in \`plan\`.`,
  ];
}

/** No lines if no job plans for a pull request or applies. */
export function stepsToAdd(uses: readonly Use[], action: string): string[] {
  const places = placesOf(uses).sort((a, b) => rankOf(a) - rankOf(b));
  const rest = places.slice(MAX_SHOWN).map(({ uses: [{ job }] }) => job.file);
  const reviews = places.filter(({ mode }) => mode !== 'verify');
  return [
    ...places.slice(0, MAX_SHOWN).flatMap((place) => ['', ...describe(place, action)]),
    ...(rest.length > 0
      ? [
          '',
          `The same goes for ${counted(rest.length, 'more job')}, in ${quotedList(unique(rest), 20)}.`,
        ]
      : []),
    ...sameNameNote(reviews),
    ...jobsToRequire(reviews.flatMap((it) => it.uses.map(({ job }) => job))),
  ];
}
