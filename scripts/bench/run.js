// Prints the tables of docs/figures.md. Usage, on Node 24:
// npm run bench [-- tiny small large huge gate shapes sizes cli roots units calls]
// PLANGATE_DIST is the bundle to measure. AGAINST is another, which is run in turn with it,
// and without any flag that it lacks: 1.1 has no `--diff`, and so does less in those rows.
// ROUNDS sets how many runs each median is of. PROFILE_DIR keeps CPU profiles.
import { mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { writeBlocks, writeLog, writeModules } from './checkouts.js';
import { allChanged, mostlyUnchanged, SHAPES, writePlan } from './plans.js';
import { writeLargeChange, writeRepository } from './roots.js';
import { SIZES } from './sizes.js';

if (!process.features.typescript) {
  console.error('The benchmark needs Node 24, which the action runs on.');
  process.exit(2);
}
const { bareParse, runAction, runReview, selectRoots } = await import('./measure.js');

const { AGAINST, PLANGATE_DIST, ROUNDS } = process.env;
const DIST = PLANGATE_DIST ?? fileURLToPath(new URL('../../dist', import.meta.url));
const BUNDLES = AGAINST ? [DIST, AGAINST] : [DIST];
const comparisons = [];

const workspace = mkdtempSync(join(tmpdir(), 'plangate-bench-'));
const plan = join(workspace, 'plan.json');
const row = (...cells) => console.log(`| ${cells.join(' | ')} |`);
const heading = (...cells) =>
  console.log(`\n| ${cells.join(' | ')} |\n|${' --- |'.repeat(cells.length)}`);
const number = (value) => Math.round(value).toLocaleString('en');

/** Runs the tasks in turns, so that a busy moment slows all of them alike. Gives medians. */
async function interleaved(rounds, ...tasks) {
  const results = tasks.map(() => []);
  for (let round = 0; round < Number(ROUNDS ?? rounds); round++) {
    for (const [index, task] of tasks.entries()) results[index].push(await task());
  }
  const median = (runs, key) => runs.map((run) => run[key]).sort((a, b) => a - b)[runs.length >> 1];
  return results.map(
    (runs) =>
      runs[0] &&
      Object.fromEntries(
        ['cpuMs', 'wallMs', 'megabytes', 'calls'].map((key) => [key, median(runs, key)]),
      ),
  );
}

/** The medians of our bundle and of the other tasks. With AGAINST, adds a comparison row. */
async function measured(label, rounds, run, ...others) {
  const tasks = BUNDLES.map((dist) => () => run(dist));
  const [ours, ...rest] = await interleaved(rounds, ...tasks, ...others);
  if (AGAINST) comparisons.push({ label, ours, theirs: rest.shift() });
  return [ours, ...rest];
}

function printComparisons() {
  heading(`Against ${AGAINST}`, 'Its CPU', 'Ours', 'Its peak memory', 'Ours');
  for (const { label, ours, theirs } of comparisons) {
    const cells = (key, unit) => [
      `${number(theirs[key])} ${unit}`,
      `${number(ours[key])} ${unit} (${(ours[key] / theirs[key]).toFixed(2)}×)`,
    ];
    row(label, ...cells('cpuMs', 'ms'), ...cells('megabytes', 'MB'));
  }
}

async function againstBareParse(label, count, resource, rounds) {
  writePlan(plan, count, resource);
  const name = `${number(count)} ${label}, ${(statSync(plan).size / 1e6).toFixed(1)} MB`;
  const [action, bare] = await measured(
    name,
    rounds,
    (dist) => runAction(dist, workspace, { plan }),
    () => bareParse(plan),
  );
  const versus = (key, unit) => (bare ? `${number(bare[key])} ${unit}` : 'fails');
  const ratio = (key) => (bare ? ` (${(action[key] / bare[key]).toFixed(2)}×)` : '');
  row(
    name,
    `${number(action.cpuMs)} ms${ratio('cpuMs')}`,
    versus('cpuMs', 'ms'),
    `${number(action.megabytes)} MB${ratio('megabytes')}`,
    versus('megabytes', 'MB'),
    action.calls,
  );
}

/** Writes a folder of reviews as `dist` saves them, which is what its gate will meet. */
async function saveReviews(dist, count) {
  const saved = JSON.parse((await runAction(dist, workspace, { plan, mode: 'summarize' })).report);
  const folder = mkdtempSync(join(workspace, 'reviews-'));
  for (let index = 0; index < count; index++) {
    saved.plans[0].name = `stack-${index}`;
    writeFileSync(join(folder, `${index}.json`), JSON.stringify(saved));
  }
  return folder;
}

async function gate() {
  writePlan(plan, 2000, mostlyUnchanged);
  heading('Saved reviews in one gate, 20 changes each', 'CPU', 'Peak memory');
  for (const count of [20, 200, 400]) {
    const folders = new Map();
    for (const dist of BUNDLES) folders.set(dist, await saveReviews(dist, count));
    const [{ cpuMs, megabytes }] = await measured(`${count} saved reviews`, 5, (dist) =>
      runAction(dist, workspace, { plan: folders.get(dist) }),
    );
    row(count, `${number(cpuMs)} ms`, `${number(megabytes)} MB`);
  }
}

async function shapes() {
  heading('Shape', 'CPU at 2,000 changes', 'At 20,000', 'Growth');
  for (const [name, resource] of Object.entries(SHAPES)) {
    const times = [];
    for (const count of [2000, 20_000]) {
      writePlan(plan, count, resource);
      const run = (dist) => runAction(dist, workspace, { plan });
      times.push((await measured(`${name}, ${number(count)}`, 3, run))[0].cpuMs);
    }
    row(name, ...times.map((time) => `${number(time)} ms`), `${(times[1] / times[0]).toFixed(1)}×`);
  }
}

async function sizes() {
  heading('Input', 'CPU at a tenth of it', 'At full size', 'Growth');
  for (const [name, make] of Object.entries(SIZES)) {
    const times = [];
    for (const share of [0.1, 1]) {
      const { count, resource, policy } = make(share);
      writePlan(plan, count, resource);
      const run = (dist) => runAction(dist, workspace, { plan }, policy);
      times.push((await measured(`${name}, × ${share}`, 3, run))[0].cpuMs);
    }
    row(name, ...times.map((time) => `${number(time)} ms`), `${(times[1] / times[0]).toFixed(1)}×`);
  }
}

async function cli() {
  heading('`plangate review` on', 'CPU', 'Peak memory');
  const review = async (label, rounds, folder, ...args) => {
    const [run] = await measured(`Command line: ${label}`, rounds, (dist) =>
      runReview(dist, folder, ...args),
    );
    row(label, `${number(run.cpuMs)} ms`, `${number(run.megabytes)} MB`);
  };
  writePlan(plan, 5000, allChanged);
  await review('5,000 changes', 9, workspace, plan);
  writePlan(plan, 30_000, mostlyUnchanged);
  await review('30,000 AWS resources, 1% changed', 5, workspace, plan);

  writePlan(plan, 10, allChanged);
  writeLog(join(workspace, 'plan.log'), 100_000);
  await review('10 changes, with a log of 100,000 objects', 5, workspace, plan, {
    '--log': 'plan.log',
  });

  const checkouts = [
    [50, 'in modules', writeModules],
    [5000, 'in modules', writeModules],
    [5000, 'in as many edited blocks', writeBlocks],
  ];
  for (const [count, where, write] of checkouts) {
    const top = mkdtempSync(join(workspace, 'checkout-'));
    write(top, count);
    const label = `${number(count)} changes ${where}, with source and a diff`;
    await review(label, 9, top, 'infra/plan.json', { '--diff': 'pr.diff' });
  }
}

async function roots() {
  heading('Selecting from', 'CPU', 'Elapsed, with git', 'Peak memory');
  const cases = [
    ...[150, 1500].map((count) => [count, 'roots', writeRepository]),
    ...[1000, 10_000].map((count) => [count, 'changed files in one folder', writeLargeChange]),
  ];
  for (const [count, what, write] of cases) {
    const repository = mkdtempSync(join(workspace, 'repository-'));
    const expected = write(repository, count);
    const [run] = await measured(`Selecting from ${number(count)} ${what}`, 3, (dist) =>
      selectRoots(dist, repository, expected),
    );
    row(
      `${number(count)} ${what}`,
      `${number(run.cpuMs)} ms`,
      `${number(run.wallMs)} ms`,
      `${number(run.megabytes)} MB`,
    );
  }
}

async function calls() {
  const { countCalls } = await import('./calls.js');
  heading('API calls for 100 roots', 'All applied', 'All failed', 'All refused');
  const count = (dist, init) => countCalls(workspace, resolve(dist), resolve(init));
  row('The workflows that `init` writes', ...(await count(DIST, DIST)));
  if (!AGAINST) return;
  row(`Those of ${AGAINST}, with this bundle`, ...(await count(DIST, AGAINST)));
  row(`Those of ${AGAINST}, with its own`, ...(await count(AGAINST, AGAINST)));
}

const PARTS = {
  tiny: () => againstBareParse('changes', 10, allChanged, 15),
  small: () => againstBareParse('changes', 5000, allChanged, 15),
  large: () => againstBareParse('AWS resources, 1% changed', 30_000, mostlyUnchanged, 5),
  huge: () => againstBareParse('AWS resources, 1% changed', 166_000, mostlyUnchanged, 3),
  gate,
  shapes,
  sizes,
  cli,
  roots,
  units: async () =>
    (await import('./units.js')).units({ workspace, measured, heading, row, number }),
  calls,
};

try {
  console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}`);
  heading('Plan', 'CPU', 'Bare parse', 'Peak memory', 'Bare parse', 'API calls');
  const chosen = process.argv.slice(2);
  for (const [name, part] of Object.entries(PARTS)) {
    if (chosen.length === 0 || chosen.includes(name)) await part();
  }
  if (AGAINST) printComparisons();
} finally {
  rmSync(workspace, { recursive: true, force: true });
}
