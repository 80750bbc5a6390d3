import { beforeAll, describe, expect, test } from '@jest/globals';
import { strToU8, zipSync } from 'fflate';
import { RUN_ID, standIn } from '../support/action.js';
import { commentEvent, mergeGroupEvent, pushEvent } from '../support/events.js';
import { breakEachCall } from '../support/faults.js';
import { BASE, PULL, sha, WORKFLOW_BOT } from '../support/github/state.js';
import { creating, linesFor, onPlan, POLICY, replacing, rootLockedTo } from '../support/jobs.js';

let line: string;
beforeAll(async () => {
  line = await linesFor(await standIn(), 'a');
});

describe('whichever call fails, and however,', () => {
  test('review approves only what it could verify, and comments once', () =>
    breakEachCall({
      arrange(github) {
        github.addComment('reviewer', line);
        github.files[BASE] = rootLockedTo('5.0.0');
        return onPlan(replacing('a'), {}, { files: rootLockedTo('6.0.0') });
      },
      check({ outputs, summary }, github, { call, recovers }) {
        const decides = /plangate.yml|graphql|permission/.test(call);
        expect(outputs.verdict).toBe(decides && !recovers ? 'blocked' : 'pass');
        expect(summary).not.toBe('');
        if (recovers || !call.startsWith('POST /issues'))
          expect(github.ownComments()).toHaveLength(1);
      },
    }));

  test('a plan that needs no approval passes, and its comment is brought up to date', () =>
    breakEachCall({
      only: /pulls|PATCH|labels|plangate.yml a/,
      arrange(github) {
        github.files.main[POLICY] = 'labels: true';
        github.addComment(WORKFLOW_BOT, '<!-- plangate plan.yml/gate -->');
        return onPlan(creating());
      },
      check({ exitCode }, github) {
        expect(exitCode).toBe(0);
        expect(github.comments).toMatchObject([{ body: expect.stringContaining('Plan review') }]);
      },
    }));

  test('a gate passes only with its artifacts', () =>
    breakEachCall({
      only: /artifacts|blobs/,
      arrange(github) {
        const zip = zipSync({ 'plan.json': strToU8(JSON.stringify(creating('a'))) });
        github.artifacts.push({ name: 'prod', run: RUN_ID, zip });
        return { inputs: { artifact: 'prod', comment: 'never' } };
      },
      check: ({ outputs }, _, { recovers }) =>
        expect(outputs.verdict).toBe(recovers ? 'pass' : 'blocked'),
    }));

  test("the merge queue passes on the queued pull request's own approvals", () =>
    breakEachCall({
      only: /GET \/pulls$/,
      arrange(github) {
        github.addComment('reviewer', line);
        return onPlan(replacing('a'), {}, { event: mergeGroupEvent(github) });
      },
      check: ({ exitCode }) => expect(exitCode).toBe(0),
    }));

  test('summarize writes a review only under the policy', () =>
    breakEachCall({
      arrange: () => onPlan(replacing('a'), { mode: 'summarize' }),
      check: ({ outputs }, _, { recovers }) => expect('report' in outputs).toBe(recovers),
    }));

  test('verify passes only what it could verify', () =>
    breakEachCall({
      arrange(github) {
        github.addComment('reviewer', line);
        github.merge(PULL, sha('c'));
        return onPlan(replacing('a'), { mode: 'verify' }, { event: pushEvent(github, sha('c')) });
      },
      check({ outputs }, _, { recovers, call }) {
        // That one only looks for a refusal to take back.
        const isHarmless = recovers || call === `GET /issues/${PULL}/comments`;
        expect(outputs.verdict).toBe(isHarmless ? 'pass' : 'blocked');
      },
    }));

  test('relay re-runs the gate, or says to do so by hand', () =>
    breakEachCall({
      arrange(github) {
        github.addRun();
        const event = commentEvent(github, github.addComment('reviewer', line));
        return { event, inputs: { mode: 'relay', workflow: 'plan.yml', job: 'gate' } };
      },
      check({ exitCode, errors }, github, { recovers }) {
        expect(exitCode).toBe(recovers ? 0 : 1);
        if (recovers) expect(github.reruns).not.toEqual([]);
        else expect(errors.join()).toContain('by hand');
      },
    }));
});
