import * as z from 'zod';
import { groupBy, unique } from '../model/collections.js';
import { quote, quotedList } from '../model/prose.js';
import type { GitHub } from './client.js';
import { ifMissing } from './failure.js';
import { dataOf, itemsOf, time, word } from './replies.js';

const needs = 'pull-requests: read';

/** A commit is tied to its pull request some seconds after the merge. */
const INDEXING_WAITS_MS = [1000, 2000, 4000, 8000];

/** For more commits than this, one list of pull requests is asked for first. */
const MAX_SINGLE_LOOKUPS = 2;

const MERGE = z.object({ number: z.int(), merged_at: time.nullish() });
const MERGE_WITH_BASE = z.lazy(() =>
  MERGE.extend({
    merge_commit_sha: word.nullish(),
    base: z.object({ ref: word, repo: z.object({ full_name: word }).nullish() }),
    /** In a stack, `base` is the branch below, and this is where the whole stack lands. */
    stack: z.object({ base: z.object({ ref: word.nullish() }).nullish() }).nullish(),
  }),
);
const STACK = z.lazy(() => z.object({ pull_requests: z.array(MERGE.extend({ state: word })) }));
export const CHANGED_FILE = z.object({
  filename: word,
  previous_filename: word.optional(),
  patch: z.string().optional(),
});

const PULL_REQUEST = MERGE.extend({
  user: z.object({ login: word.optional() }).nullish(),
  merged: z.boolean().nullish(),
  state: z.string().optional(),
  head: z.object({ sha: word, ref: word, repo: z.object({ full_name: word }).nullish() }),
});

export function getPullRequest(github: GitHub, number: number) {
  return github.call({ to: `read pull request ${number}`, needs }, ({ rest }) =>
    dataOf(rest.pulls.get({ ...github.repo, pull_number: number }), PULL_REQUEST),
  );
}

/** Asking again for someone who is still asked changes nothing, so this can be retried. */
export async function requestReviewers(
  github: GitHub,
  number: number,
  kind: 'reviewers' | 'team_reviewers',
  names: string[],
): Promise<void> {
  const purpose = { to: `ask ${quotedList(names, 5)} for a review`, needs: 'pull-requests: write' };
  await github.call(purpose, ({ rest }) =>
    rest.pulls.requestReviewers({ ...github.repo, pull_number: number, [kind]: names }),
  );
}

export function listReviews(github: GitHub, number: number) {
  return github.call({ to: 'list the reviews', needs }, (octokit) =>
    itemsOf(
      octokit.paginate(octokit.rest.pulls.listReviews, {
        ...github.repo,
        pull_number: number,
        per_page: 100,
      }),
      z.object({ id: z.int(), body: z.string().nullish(), state: z.string().optional() }),
    ),
  );
}

/** The paths that a pull request adds, edits, removes or renames. */
export async function changedPaths(github: GitHub, number: number): Promise<string[]> {
  const files = await github.call({ to: 'list the changed files', needs }, (octokit) =>
    itemsOf(
      octokit.paginate(octokit.rest.pulls.listFiles, {
        ...github.repo,
        pull_number: number,
        per_page: 100,
      }),
      CHANGED_FILE,
    ),
  );
  return files.flatMap(({ filename, previous_filename }) =>
    [filename, previous_filename ?? []].flat(),
  );
}

/** The pull requests whose merge brought these commits to a branch, in the commits' order. */
export async function mergedBy(
  github: GitHub,
  commits: readonly string[],
  branch: string | undefined,
): Promise<number[]> {
  const isMany = branch !== undefined && commits.length > MAX_SINGLE_LOOKUPS;
  const recent = groupBy(
    isMany ? await lastMerged(github, branch) : [],
    ({ merge_commit_sha: sha }) => sha,
  );
  const numbers: number[] = [];
  const waits = [...INDEXING_WAITS_MS];
  for (const sha of commits) {
    let pulls = recent.get(sha) ?? (await mergedAs(github, sha));
    while (pulls.length === 0 && waits.length > 0) {
      await github.wait(waits.shift() ?? 0);
      pulls = await mergedAs(github, sha);
    }
    for (const { number, base, stack } of pulls) {
      if (branch === undefined || [base.ref, stack?.base?.ref].includes(branch))
        numbers.push(number);
    }
  }
  return unique(numbers);
}

/** The merged ones among a branch's 100 closed pull requests that were updated last. */
export async function lastMerged(github: GitHub, branch: string) {
  const pulls = await github.call({ to: 'list the merged pull requests', needs }, ({ rest }) =>
    dataOf(
      rest.pulls.list({
        ...github.repo,
        base: branch,
        state: 'closed',
        sort: 'updated',
        direction: 'desc',
        per_page: 100,
      }),
      z.array(MERGE_WITH_BASE),
    ),
  );
  return pulls.filter(({ merged_at }) => merged_at);
}

async function mergedAs(github: GitHub, sha: string) {
  const purpose = { to: `find the pull request of commit ${quote(sha.slice(0, 7))}`, needs };
  const pulls = await github.call(purpose, (octokit) =>
    itemsOf(
      octokit.paginate(octokit.rest.repos.listPullRequestsAssociatedWithCommit, {
        ...github.repo,
        commit_sha: sha,
        per_page: 100,
      }),
      MERGE_WITH_BASE,
    ),
  );
  // A fork is also given the upstream's pull requests, whose numbers mean something else here.
  const own = `${github.repo.owner}/${github.repo.repo}`.toLowerCase();
  return pulls.filter(
    ({ merged_at, base }) => merged_at && (base.repo?.full_name.toLowerCase() ?? own) === own,
  );
}

/** The open or merged pull requests below one in its stack. Without stacks, GitHub gives 404. */
export async function stackedBelow(github: GitHub, number: number): Promise<number[]> {
  const stacks = await github
    .call({ to: 'read the stack', needs }, (octokit) =>
      dataOf(
        octokit.request('GET /repos/{owner}/{repo}/stacks', {
          ...github.repo,
          pull_request: number,
        }),
        z.array(STACK),
      ),
    )
    .catch(ifMissing);
  const layers = stacks?.[0]?.pull_requests ?? [];
  const own = layers.findIndex((layer) => layer.number === number);
  return layers
    .slice(0, Math.max(own, 0))
    .filter(({ state, merged_at }) => state === 'open' || merged_at)
    .map((layer) => layer.number);
}
