/* Which log belongs to which plan. An attempt is one root's try at a plan, which may have left no JSON. */
import { basename, extname, join, resolve, sep } from 'node:path';
import { unique } from '../model/collections.js';
import type { Plan } from '../plan/plan.js';
import { subjectOf } from './file-names.js';
import { splitName } from './find-files.js';
import type { Logged } from './logs.js';
import { namePlans, type Naming, type Unnamed } from './name-plans.js';
import { isGlob, statOf } from './walk.js';

export interface Attempt extends Unnamed {
  plan?: Plan;
  /** Prose: why its JSON could not be read. */
  fault?: string;
  logs: Logged[];
}

export interface Pairing extends Naming {
  specs: readonly string[];
  source?: string;
}

const STEP_WORDS = /(?:^|-)(?:init|apply)(?=-|$)/g;
const topicOf = (path: string) => subjectOf(path).replace(STEP_WORDS, '').replace(/^-/, '');
const only = <T>(items: readonly T[]) => (items.length === 1 ? items[0] : undefined);
const endsIn = (folder: string, unit: string) => folder.replaceAll(sep, '/').endsWith(`/${unit}`);

function byPlace({ folder, path }: Logged, attempts: readonly Attempt[]): Attempt | undefined {
  const topic = topicOf(path);
  const beside = attempts.filter(({ file }) => file.folder === folder);
  const titleOf = (file: { path: string; folder: string }) =>
    topicOf(file.path) || topicOf(file.folder);
  const title = titleOf({ folder, path });
  return (
    only(beside.filter(({ file }) => topicOf(file.path) === topic)) ??
    only(beside.filter(({ file }) => topic === '' || topicOf(file.path) === '')) ??
    // `logs/prod.log`, and `plans/prod.json` or `envs/prod/plan.json`.
    only(attempts.filter(({ file }) => titleOf(file) === title && (topic || topicOf(file.path))))
  );
}

/** Units are named from the folder that Terragrunt ran in. Their plans lie below it, or below one like it. */
function baseOf(units: readonly string[], attempts: readonly Attempt[], guesses: string[]): string {
  const folders = new Set(attempts.map(({ file }) => file.folder));
  const shown = units.flatMap((unit) =>
    [...folders].flatMap((folder) =>
      endsIn(folder, unit) ? folder.slice(0, -unit.length - 1) : [],
    ),
  );
  const score = (base: string) =>
    units.reduce((sum, unit) => {
      const folder = resolve(base, unit);
      return sum + (folders.has(folder) ? units.length : statOf(folder) ? 1 : 0);
    }, 0);
  const scored = unique([...guesses, ...shown]).map((base) => ({ base, score: score(base) }));
  return scored.reduce((best, each) => (each.score > best.score ? each : best)).base;
}

/** Gives each log to its attempt. One that has none, and that `matters`, is an attempt of its own. */
export async function pairLogs(
  found: readonly Attempt[],
  logs: readonly Logged[],
  options: Pairing,
  matters: (log: Logged) => boolean,
): Promise<Attempt[]> {
  const { specs, workspace, source } = options;
  const attempts = [...found];
  const names = namePlans(found, options);
  const [specName, pattern = ''] =
    specs.length === 1 ? await splitName(specs[0] ?? '', workspace) : [];
  const isSearch = isGlob(pattern) || statOf(resolve(workspace, pattern))?.isDirectory();
  const isOneLog = unique(logs.map(({ path }) => path)).length === 1;
  const bases = new Map<string, string>();

  for (const log of logs) {
    const { name, unit, path } = log;
    const named = attempts.filter(
      ({ file }, index) => name && [file.name, names[index]].includes(name),
    );
    const candidates =
      named.length > 0 ? named : attempts.filter(({ file }) => !name || file.name === undefined);
    let { folder } = log;
    let attempt: Attempt | undefined;
    const units = logs.flatMap((each) => (each.path === path ? (each.unit ?? []) : []));
    if (unit !== undefined) {
      const searched = pattern.replace(/[^\\/]*[*?[{].*/s, '');
      const guesses = [source ?? workspace, folder, searched].map((it) => resolve(workspace, it));
      const base = bases.get(path) ?? baseOf(units, candidates, guesses);
      bases.set(path, base);
      folder = resolve(base, unit);
      attempt = candidates.find((each) =>
        each.unit === undefined ? each.file.folder === folder : each.unit === unit,
      );
    } else attempt = byPlace(log, candidates);

    // A search misses the plans that failed, so the one that it found need not be this log's.
    const isForOne = isSearch
      ? !log.isMatched && units.length === 0
      : unit === undefined || units.length === 1;
    const isSolePlan = found.length === 1 && (!isSearch || isOneLog);
    if (isForOne && (named.length > 0 || isSolePlan)) attempt ??= only(candidates);
    if (attempt) attempt.logs.push(log);
    else if (matters(log)) {
      const fileName = `${basename(path, extname(path))}.json`;
      const file = { path: join(folder, fileName), folder, isTuckedAway: false };
      attempts.push({ file: { ...file, name: name ?? specName }, logs: [log] });
    }
  }
  return attempts;
}
