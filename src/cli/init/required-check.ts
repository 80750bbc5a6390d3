/* Which check to require, where that of a reviewing job can be absent or skipped. */
import { posix } from 'node:path';
import { groupBy, unique } from '../../model/collections.js';
import { loadYaml } from '../../model/load-yaml.cjs';
import { quote } from '../../model/prose.js';
import { manualAt } from '../../source/manual.js';
import { PULL_REQUEST_EVENTS } from './existing.js';
import type { Job } from './workflows.js';

const HAS_FAILED = "contains(needs.*.result, 'failure') || contains(needs.*.result, 'cancelled')";

function isUnreliable(job: Job): boolean {
  // GitHub skips a job whose `needs` failed, and counts that as a pass.
  if (job.needs.length > 0 && !/always\(\)|! *cancelled\(\)/.test(job.if ?? '')) return true;
  // A skipped matrix or call never reports the checks that it would have had.
  return job.computesMatrix || (job.if !== undefined && (job.hasMatrix || job.uses !== undefined));
}

function describe(file: string, jobs: readonly Job[]): string[] {
  const id = `${posix.parse(file).name.replace(/\W+/g, '-')}-passed`.replace(/^(?=[\d-])/, '_');
  const job = {
    needs: unique(jobs.flatMap((it) => [...it.upstream, it.id])),
    if: 'always()',
    'runs-on': 'ubuntu-latest',
    steps: [{ if: HAS_FAILED, run: 'exit 1' }],
  };
  const yaml = loadYaml().stringify({ [id]: job }, { lineWidth: 0 });
  return [
    '',
    `In ${quote(file)}, the jobs that review can be skipped or change their names, so their checks cannot be required. Unless a job sums them up already, add this job and require ${quote(id)}. ${manualAt('docs/setup.md#jobs-that-do-not-always-run')} says why.`,
    '',
    ...yaml
      .trimEnd()
      .split('\n')
      .map((line) => `    ${line}`),
  ];
}

/** No lines if each of these jobs has a check that can be required. */
export function jobsToRequire(reviewing: readonly Job[]): string[] {
  const starts = reviewing.flatMap((job) => {
    const chain = [job, ...job.callers];
    return chain
      .filter(({ on }) => on.some((event) => PULL_REQUEST_EVENTS.includes(event)))
      .map((start) => {
        const called = chain.filter(({ callers }) => callers.includes(start));
        return { start, needsOne: [start, ...called].some(isUnreliable) };
      });
  });
  return [...groupBy(starts, ({ start }) => start.file)].flatMap(([file, some]) => {
    const jobs = some.map(({ start }) => start);
    return some.some(({ needsOne }) => needsOne) ? describe(file, jobs) : [];
  });
}
