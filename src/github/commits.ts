/* Commits, branches and tags. */
import * as z from 'zod';
import type { GitHub } from './client.js';
import { ifMissing } from './failure.js';
import { checked, dataOf, itemsOf, word } from './replies.js';

const needs = 'contents: read';

const COMMIT = z.object({ sha: word });
const COMMITS = z.lazy(() =>
  z.object({
    commits: z.array(COMMIT.extend({ parents: z.array(COMMIT).optional() })),
  }),
);

export async function firstParentOf(github: GitHub, sha: string): Promise<string | undefined> {
  const { parents } = await github.call({ to: 'read a commit', needs }, ({ rest }) =>
    dataOf(
      rest.git.getCommit({ ...github.repo, commit_sha: sha }),
      z.object({ parents: z.array(COMMIT) }),
    ),
  );
  return parents[0]?.sha;
}

/** The refs with a prefix, such as `heads/release/`. `to` completes "Could not …". */
export function listRefs(github: GitHub, prefix: string, to: string) {
  return github.call({ to, needs }, (octokit) =>
    itemsOf(
      octokit.paginate('GET /repos/{owner}/{repo}/git/matching-refs/{+ref}', {
        ...github.repo,
        ref: prefix.split('/').map(encodeURIComponent).join('/'),
      }),
      z.object({ ref: word, object: COMMIT }),
    ),
  );
}

/**
 * The first-parent commits that a branch gained from `base` to `head`, newest first. Undefined if
 * GitHub does not know one of the two commits.
 */
export async function commitsBetween(
  github: GitHub,
  base: string,
  head: string,
): Promise<string[] | undefined> {
  const firstParents = new Map<string, string | undefined>();
  for (let page = 1; ; page++) {
    const reply = await github
      .call({ to: 'list the pushed commits', needs }, ({ rest }) =>
        rest.repos
          .compareCommitsWithBasehead({
            ...github.repo,
            basehead: `${base}...${head}`,
            per_page: 100,
            page,
          })
          .then(({ data, headers }) => ({ ...checked(data, COMMITS), link: headers.link })),
      )
      .catch(ifMissing);
    if (!reply) return undefined;
    const { commits, link } = reply;
    for (const { sha, parents } of commits) firstParents.set(sha, parents?.[0]?.sha);
    if (commits.length === 0 || !link?.includes('rel="next"')) break;
  }

  const line: string[] = [];
  for (let sha = head; firstParents.has(sha);) {
    const parent = firstParents.get(sha);
    if (parent === undefined) return [...firstParents.keys()].reverse();
    line.push(sha);
    firstParents.delete(sha);
    sha = parent;
  }
  return line;
}
