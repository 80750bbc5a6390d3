/* Every message that docs/troubleshooting.md quotes comes from the built action. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { approvalLines, runAction, standIn, type Job, type Result } from '../support/action.js';
import { branchEvent, commentEvent, pushEvent } from '../support/events.js';
import type { StandIn } from '../support/github/server.js';
import { AUTHOR, PULL, sha } from '../support/github/state.js';
import { creating, linesFor, onPlan, POLICY, replacing } from '../support/jobs.js';
import { ROOT } from '../support/plans.js';

type Scene = (github: StandIn) => Promise<Result>;

const PLAN = replacing('a');
const review = (github: StandIn, inputs?: Job['inputs']) => runAction(github, onPlan(PLAN, inputs));
const afterMerge = (github: StandIn, inputs: Job['inputs'], plan = PLAN) => {
  github.merge(PULL, sha('c'));
  return runAction(github, onPlan(plan, inputs, { event: pushEvent(github, sha('c')) }));
};
const posting =
  (login: string, shape = (line: string) => line): Scene =>
  async (github) => {
    github.addComment(login, shape(await linesFor(github, 'a')));
    return review(github);
  };
const pressingApprove =
  (policy: string): Scene =>
  async (github) => {
    github.files.main[POLICY] = policy;
    await review(github);
    github.addReview('reviewer', '');
    return review(github);
  };
const relay = (github: StandIn) => {
  const event = commentEvent(github, github.addComment('reviewer', '/plangate approve a'));
  return runAction(github, { event, inputs: { mode: 'relay' } });
};
const waitingRun = (github: StandIn, createdAt?: string) => {
  const mark = `This check depends on the approvals of pull request ${PULL} at commit ${github.pull().head}.`;
  const details = { gate: { conclusion: 'failure', annotations: [mark] } };
  github.addRun({ jobs: ['gate'], details, createdAt });
};

/** By the heading under which the page quotes them. */
const SCENES: Record<string, Scene[]> = {
  'I pressed Approve, and the check is still red': [
    pressingApprove('preset: recommended'),
    pressingApprove('approvals: { by: review }'),
  ],
  'I posted the line, and it did not count': [
    posting(AUTHOR),
    posting('stranger'),
    posting('reviewer', (line) => `\`\`\`\n${line}\n\`\`\``),
    posting('reviewer', (line) => line.replace(/\w{24}$/, '0'.repeat(24))),
    async (github) => {
      const line = await linesFor(github, 'a');
      github.editComment(github.addComment('reviewer', 'Soon.'), 'reviewer', line);
      return review(github);
    },
    async (github) => {
      github.files[sha('e')] = { '.github/workflows/plan.yml': 'jobs: { gate: { steps: [] } }' };
      const inFolder = (folder: string) =>
        runAction(github, {
          files: { [`${folder}/plan.json`]: PLAN },
          inputs: { plan: `${folder}/plan.json` },
        });
      github.addComment('reviewer', approvalLines((await inFolder('qwhzkc')).summary)[0]);
      return inFolder('mdoeyx');
    },
  ],
  'I approved, and nothing ran again': [
    (github) => ((github.workflows = {}), review(github)),
    (github) => (waitingRun(github), (github.permissions.actions = 'read'), relay(github)),
    (github) => (waitingRun(github, '2020-01-01T00:00:00Z'), relay(github)),
  ],
  'There is no comment': [
    (github) => ((github.permissions['pull-requests'] = 'read'), review(github)),
    (github) => {
      github.pull().headRepo = 'stranger/infra';
      github.permissions['pull-requests'] = 'read';
      return review(github);
    },
  ],
  'The plan cannot be read': [
    (github) => runAction(github, { inputs: { plan: 'plan.json' } }),
    (github) => runAction(github, onPlan('')),
    (github) => runAction(github, onPlan('PK\x03\x04tfplan')),
    (github) => runAction(github, onPlan({ format_version: '1.0', values: { root_module: {} } })),
  ],
  'The check is blocked, and no approval helps': [
    (github) => review(github, { name: 'dev', expect: 'dev\nprod' }),
    (github) => review(github, { needs: '{ "plan": { "result": "skipped" } }' }),
    (github) => ((github.files.main[POLICY] = 'rules: { replace: allow }'), review(github)),
    (github) => {
      github.files.main[POLICY] = 'approvals: { teams: [acme/platform] }';
      return posting('reviewer')(github);
    },
  ],
  'The apply is refused after the merge': [
    async (github) => {
      github.addComment('reviewer', await linesFor(github, 'a'));
      return afterMerge(github, { mode: 'review' });
    },
    async (github) => {
      github.addComment('reviewer', await linesFor(github, 'a'));
      return afterMerge(github, { mode: 'verify', name: 'prod' });
    },
    async (github) => {
      await runAction(github, onPlan(creating('b')));
      return afterMerge(github, { mode: 'verify' });
    },
    (github) => {
      const event = branchEvent(github, 'workflow_dispatch');
      return runAction(github, onPlan(PLAN, { mode: 'verify' }, { event }));
    },
    (github) => {
      github.commits[sha('d')] = [sha('c')];
      github.filesOfCommit[sha('d')] = ['main.tf'];
      github.branches.main = sha('d');
      return afterMerge(github, { mode: 'verify' }, creating('a'));
    },
  ],
  'A scheduled run fails': [
    (github) => {
      const event = branchEvent(github, 'schedule');
      return runAction(github, onPlan(PLAN, { mode: 'auto' }, { event }));
    },
  ],
};

const quoted = readFileSync(join(ROOT, 'docs/troubleshooting.md'), 'utf8')
  .split(/^#+ /m)
  .map((section) => [section.split('\n')[0], section.match(/(?<=^> ).+/gm) ?? []] as const)
  .filter(([, quotes]) => quotes.length > 0);

test.each(quoted)(
  '%s',
  async (heading, quotes) => {
    expect(SCENES[heading]).toHaveLength(quotes.length);
    for (const [index, quote] of quotes.entries()) {
      const { log, summary } = await SCENES[heading][index](await standIn());
      // An ellipsis stands for words that are left out.
      for (const part of quote.split('…')) expect(log + summary).toContain(part.trim());
    }
  },
  60_000,
);
