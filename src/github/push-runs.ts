import * as z from 'zod';
import type { GitHub } from './client.js';
import { dataOf, word } from './replies.js';

const RUN = z.lazy(() => z.object({ id: z.int(), head_sha: word, conclusion: word.nullish() }));

/** The last 100 runs of a workflow that pushes to a branch started, newest first. */
export async function listPushRuns(github: GitHub, workflow: string, branch: string) {
  const purpose = { to: 'find the last run that succeeded', needs: 'actions: read' };
  const { workflow_runs: runs } = await github.call(purpose, ({ rest }) =>
    dataOf(
      rest.actions.listWorkflowRuns({
        ...github.repo,
        workflow_id: workflow,
        event: 'push',
        branch,
        exclude_pull_requests: true,
        per_page: 100,
      }),
      z.object({ workflow_runs: z.array(RUN) }),
    ),
  );
  return runs
    .map(({ id, head_sha: sha, conclusion }) => ({
      id,
      sha,
      hasSucceeded: conclusion === 'success',
    }))
    .sort((a, b) => b.id - a.id);
}
