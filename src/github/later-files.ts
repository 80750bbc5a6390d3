/* What a branch or a series of tags has changed since a commit. */
import * as z from 'zod';
import type { GitHub } from './client.js';
import { listRefs } from './commits.js';
import { ifMissing } from './failure.js';
import { CHANGED_FILE } from './pulls.js';
import { dataOf } from './replies.js';

/** GitHub lists no more files than this in a comparison, and does not say that it stopped. */
const MAX_FILES = 300;
const to = 'look for later commits';

const COMPARISON = z.lazy(() =>
  z.object({
    commits: z.array(z.object({})),
    files: z.array(CHANGED_FILE).nullish(),
    behind_by: z.int().nullish(),
  }),
);

export interface LaterFiles {
  /** Each file's unified diff. GitHub gives none for a large, binary or renamed one. */
  files: Map<string, string | undefined>;
  isTruncated: boolean;
  /** Whether `commit` is an ancestor of `head`. */
  isAncestor: boolean;
}

/** Undefined if GitHub does not know one of the two, or they have no history in common. */
export async function filesChangedAfter(
  github: GitHub,
  commit: string,
  head: string,
): Promise<LaterFiles | undefined> {
  const comparison = await github
    .call({ to, needs: 'contents: read' }, ({ rest }) =>
      dataOf(
        // The first page has all the files, however few commits it holds.
        rest.repos.compareCommitsWithBasehead({
          ...github.repo,
          basehead: `${commit}...${head}`,
          per_page: 1,
        }),
        COMPARISON,
      ),
    )
    .catch(ifMissing);
  if (!comparison) return undefined;
  const { files, commits, behind_by: behind } = comparison;
  return {
    files: new Map(
      files?.flatMap(({ filename, previous_filename: former, patch }) =>
        former
          ? [
              [filename, undefined],
              [former, undefined],
            ]
          : [[filename, patch]],
      ),
    ),
    isTruncated: files ? files.length >= MAX_FILES : commits.length > 0,
    isAncestor: !behind,
  };
}

/** The commit at a branch's tip, unless there is no such branch. */
export async function tipOf(github: GitHub, branch: string): Promise<string | undefined> {
  const refs = await listRefs(github, `heads/${branch}`, to);
  return refs.find(({ ref }) => ref === `refs/heads/${branch}`)?.object.sha;
}

/** The highest tag that differs from `tag` only in its numbers. That may be `tag` itself. */
export async function highestTagLike(github: GitHub, tag: string): Promise<string | undefined> {
  const formOf = (name: string) => name.replace(/\d+/g, '0');
  const refs = await listRefs(github, `tags/${tag.replace(/\d.*/, '')}`, to);
  return refs
    .map(({ ref }) => ref.slice('refs/tags/'.length))
    .filter((name) => formOf(name) === formOf(tag))
    .sort(new Intl.Collator('en', { numeric: true }).compare)
    .at(-1);
}
