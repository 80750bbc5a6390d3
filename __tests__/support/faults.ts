/* Runs a scenario again and again, breaking each of its API calls in each way. */
import { expect } from '@jest/globals';
import { runAction, standIn, type Job, type Result } from './action.js';
import type { Call, Fault, StandIn } from './github/server.js';

export interface Scenario {
  /** Sets up a fresh stand-in, and returns the job to run against it. */
  arrange(github: StandIn): Job;
  /** What must hold whatever fails. `recovers` is true where only one try of the call failed. */
  check(result: Result, github: StandIn, run: { call: string; recovers: boolean }): void;
  /** The calls to break, such as `GET /pulls/7`, where other tests cover the rest. */
  only?: RegExp;
}

const FAULTS: { fault: Fault; times: number }[] = [
  { fault: 'server-error', times: Infinity },
  { fault: 'rate-limit', times: Infinity },
  { fault: 'lost-reply', times: Infinity },
  { fault: 'lost-reply', times: 1 },
  { fault: 'hang', times: 1 },
  { fault: { status: 200, json: {} }, times: Infinity },
  { fault: { status: 200, json: [{}] }, times: Infinity },
  { fault: { status: 200 }, times: 1 },
];
const AT_ONCE = 4;
const HANG_TIMEOUT_S = '1.5';

const postedBy = ({ comments, viewer }: StandIn) =>
  comments.filter(({ author }) => author === viewer).length;

const nameOf = ({ method, path, query }: Call) =>
  [method, path, query.get('ref')].filter(Boolean).join(' ');

/**
 * Besides `check`, every run must end by itself, show no stack trace, set a verdict that agrees
 * with its exit status, and leave no more comments or issues than an undisturbed run.
 */
export async function breakEachCall({ arrange, check, only = /./ }: Scenario): Promise<void> {
  const healthy = await standIn();
  const expected = await runAction(healthy, arrange(healthy));
  check(expected, healthy, { call: 'none', recovers: true });
  const calls = [...new Set(healthy.calls.map(nameOf))].filter((call) => only.test(call));
  expect(calls).not.toEqual([]);

  async function run(call: string, fault: Fault, times: number) {
    const github = await standIn();
    const job = arrange(github);
    let broken = 0;
    github.intercept = (made) => (nameOf(made) === call && broken++ < times ? fault : undefined);
    const env = fault === 'hang' ? { PLANGATE_REQUEST_TIMEOUT: HANG_TIMEOUT_S } : undefined;
    const result = await runAction(github, { ...job, env: { ...job.env, ...env } });
    try {
      expect(broken).toBeGreaterThan(0);
      expect(result.log).not.toMatch(/^\s+at .*:\d+/m);
      expect(result.outputs.verdict).toMatch(
        result.exitCode === 0 ? /^pass$/ : /^(needs-approval|blocked)$/,
      );
      if (expected.exitCode !== 0) expect(result.exitCode).not.toBe(0);
      if (times === 1) expect(result.outputs.verdict).toBe(expected.outputs.verdict);
      expect(github.issues.length).toBeLessThanOrEqual(healthy.issues.length);
      // A run that could not review says so in a comment, even where a good run says nothing.
      expect(postedBy(github)).toBeLessThanOrEqual(Math.max(postedBy(healthy), 1));
      check(result, github, { call, recovers: times === 1 });
    } catch (error) {
      throw new Error(`${JSON.stringify(fault)} ×${times} at ${call}: ${error}\n${result.log}`, {
        cause: error,
      });
    }
  }

  const queue = calls.flatMap((call) => FAULTS.map((how) => ({ call, ...how })));
  const worker = async () => {
    for (let next; (next = queue.shift());) {
      await run(next.call, next.fault, next.times).catch((error) => {
        queue.length = 0;
        throw error;
      });
    }
  };
  const outcomes = await Promise.allSettled(Array.from({ length: AT_ONCE }, worker));
  for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
}
