import * as z from 'zod';
import { groupBy } from '../model/collections.js';
import type { GitHub } from './client.js';
import { listRefs } from './commits.js';
import { lastMerged } from './pulls.js';

const QUEUE = `
query ($owner: String!, $repo: String!, $branch: String!) {
  repository(owner: $owner, name: $repo) {
    mergeQueue(branch: $branch) {
      entries(first: 100) { nodes { position pullRequest { number } } }
    }
  }
}`;

const ENTRY = z.lazy(() =>
  z.object({ position: z.int(), pullRequest: z.object({ number: z.int() }).nullish() }),
);
const ENTRIES = z.lazy(() =>
  z.object({
    repository: z.object({
      mergeQueue: z.object({ entries: z.object({ nodes: z.array(ENTRY) }) }),
    }),
  }),
);

export interface QueueRef {
  branch: string;
  number: number;
  /** The commit that the entry is built on: the head of the entry ahead, or the branch's. */
  parent: string;
}

/** A `merge_group` event names its pull request only in its ref. The branch may hold slashes. */
export function parseQueueRef(ref: string): QueueRef | undefined {
  const [, branch, number, parent = ''] =
    /^(?:refs\/heads\/)?gh-readonly-queue\/(.+)\/pr-(\d+)-([\da-f]+)$/.exec(ref) ?? [];
  return branch === undefined ? undefined : { branch, number: Number(number), parent };
}

/** `GITHUB_TOKEN` may be refused the queue itself, but it can read the queue's branches. */
export function queuedAhead(github: GitHub, entry: QueueRef): Promise<number[]> {
  return aheadInQueue(github, entry).catch(() => aheadByRefs(github, entry));
}

async function aheadInQueue(github: GitHub, { branch, number }: QueueRef): Promise<number[]> {
  const { repository } = await github.graphql(
    { to: 'read the merge queue', needs: 'pull-requests: read' },
    QUEUE,
    ENTRIES,
    { branch },
  );
  const entries = repository.mergeQueue.entries.nodes;
  const own = entries.find(({ pullRequest }) => pullRequest?.number === number)?.position ?? -1;
  return entries.flatMap(({ position, pullRequest }) =>
    pullRequest && position < own ? [pullRequest.number] : [],
  );
}

/** Follows the chain of entries that this entry is built on, so similar branches are ignored. */
async function aheadByRefs(github: GitHub, { branch, parent }: QueueRef): Promise<number[]> {
  const refs = await listRefs(github, `heads/gh-readonly-queue/${branch}/`, 'read the merge queue');
  const byHead = groupBy(refs, ({ object }) => object.sha);
  const numbers: number[] = [];
  for (let head = parent; ;) {
    const [found, ...others] = byHead.get(head) ?? [];
    const entry = found && others.length === 0 ? parseQueueRef(found.ref) : undefined;
    if (entry?.branch !== branch) return numbers;
    numbers.push(entry.number);
    byHead.delete(head);
    head = entry.parent;
  }
}

export async function mergedSince(github: GitHub, branch: string, time: string): Promise<number[]> {
  return (await lastMerged(github, branch))
    .filter(({ merged_at }) => merged_at && Date.parse(merged_at) >= Date.parse(time))
    .map(({ number }) => number);
}
