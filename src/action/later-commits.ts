/** Blocks the plan of an older commit, which could undo later applies without any approval. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import {
  filesChangedAfter,
  highestTagLike,
  tipOf,
  type LaterFiles,
} from '../github/later-files.js';
import { unique } from '../model/collections.js';
import { quote, quotedList, sentences } from '../model/prose.js';
import { filesAffectingPlans, type PlannedRoot } from '../roots/affects-plan.js';
import { pathWithinAlias, upFrom } from '../source/files.js';
import { git } from '../source/git.js';
import type { Context } from './context.js';
import { log } from './runner.js';
import type { Step } from './step.js';

const MAX_NAMED = 10;
const ON_PURPOSE = 'To roll back on purpose, set `allow-rollback: true`.';

interface Later {
  /** The branch or tag that was compared with. */
  name: string;
  isTag: boolean;
  /** Undefined if GitHub could not compare. */
  changes?: LaterFiles;
}

/** Compares from the checked-out commit, which was planned and may not be the event's. */
async function compareWith({ context, github }: Step, ref: string) {
  const pull = context.payload.pull_request;
  const own = pull?.merge_commit_sha ?? context.commit;
  const { top, isFound } = context.repository;
  const head = isFound ? await git(top, 'rev-parse', 'HEAD') : undefined;
  const later = head && head !== own ? await filesChangedAfter(github, head, ref) : undefined;
  if (later?.isAncestor) return later;
  // For a pull request's commit, or one made in the job, the event's commit is compared.
  if (!head || !later || pull)
    return own === undefined ? undefined : filesChangedAfter(github, own, ref);
  const branch = await git(top, 'symbolic-ref', 'HEAD');
  if (branch === ref) return later;
  // A commit that the job checked out on purpose, off the branch, is not a force push.
  return branch ? filesChangedAfter(github, head, branch) : { ...later, isAncestor: true };
}

/** Refs are written in full, because a tag can have the name of a branch. */
async function findLater(step: Step): Promise<Later> {
  const { context, github } = step;
  const pull = context.payload.pull_request;
  const branch = pull?.stack?.base?.ref ?? pull?.base?.ref ?? context.branch;
  if (branch !== undefined) {
    const named = { name: branch, isTag: false };
    const changes = await compareWith(step, `refs/heads/${branch}`);
    if (changes) return { ...named, changes };
    // GitHub does not promise to take a full ref in a comparison.
    const tip = await tipOf(github, branch);
    if (tip !== undefined) return { ...named, changes: await compareWith(step, tip) };
    // `workflow_run` gives a tag as its branch.
    if (!context.payload.workflow_run) return named;
  }
  const tag = branch ?? context.tag;
  if (tag === undefined)
    return { name: 'HEAD', isTag: false, changes: await compareWith(step, 'HEAD') };
  const highest = await highestTagLike(github, tag);
  if (highest === undefined) return { name: tag, isTag: true };
  return { name: highest, isTag: true, changes: await compareWith(step, `refs/tags/${highest}`) };
}

/** If the repository's top is unknown, also tries each file under each folder above a root. */
function withPossibleTops({ repository }: Context, files: LaterFiles['files'], dirs: string[]) {
  if (repository.isFound) return files;
  const contains = (dir: string, file: string) =>
    existsSync(join(repository.top, dir, file.replace(/\/.*/s, '')));
  const tops = unique(dirs.flatMap(upFrom));
  const moved = [...files]
    .filter(([file]) => !contains('.', file))
    .flatMap(([file, patch]) =>
      tops.filter((top) => contains(top, file)).map((top) => [`${top}/${file}`, patch] as const),
    );
  return new Map([...files, ...moved]);
}

function affectedPlans(
  { context }: Step,
  roots: ReadonlyMap<string, string | undefined>,
  { files, isTruncated }: LaterFiles,
) {
  if (files.size === 0 && !isTruncated) return [];
  const { top } = context.repository;
  const planned = [...roots].map(([name, root]): PlannedRoot => {
    const within = root && pathWithinAlias(top, root);
    return { name, dir: within === '' ? '.' : within };
  });
  const dirs = planned.flatMap(({ dir }) => dir ?? []);
  return filesAffectingPlans(top, planned, {
    patches: withPossibleTops(context, files, dirs),
    workflow: context.workflow,
  }).filter(({ file }) => file !== undefined || isTruncated);
}

function warnOfOtherRepositories(
  { context }: Step,
  roots: ReadonlyMap<string, string | undefined>,
) {
  const names = [...roots].flatMap(([name, root]) =>
    root !== undefined && context.repository.isInAnother(root) ? name : [],
  );
  if (names.length === 0) return;
  log.warning(
    `The code of ${quotedList(names, MAX_NAMED)} lies in another repository, whose later commits are not checked.`,
  );
}

/** Prose that blocks. `roots` has the folder of each plan, where that is known. */
export async function revertedWork(
  step: Step,
  roots: ReadonlyMap<string, string | undefined>,
): Promise<string[]> {
  const { context, inputs } = step;
  if (inputs.allowRollback || roots.size === 0) return [];
  warnOfOtherRepositories(step, roots);
  const { name, isTag, changes } = await findLater(step);
  const ref = quote(name);
  const pull = context.payload.pull_request;
  // An open pull request's commit is not on its base yet, and tags need not be ancestors.
  const belongsOnIt = !isTag && (!pull || pull.merged === true);
  if (!changes || (belongsOnIt && !changes.isAncestor)) {
    return [
      sentences(
        changes
          ? `This commit is no longer on ${ref}, as after a force push, so applying it may revert later work.`
          : `GitHub cannot compare this commit with ${ref}, which may have been deleted or rewritten, so applying it may revert later work.`,
        'Start a run on the newest commit.',
        ON_PURPOSE,
      ),
    ];
  }

  const hits = affectedPlans(step, roots, changes);
  if (hits.length === 0) return [];
  const names = quotedList(
    hits.map((hit) => hit.name),
    MAX_NAMED,
  );
  const files = unique(hits.flatMap(({ file }) => file ?? []));
  const since = inputs.since ?? (isTag ? undefined : context.payload.before);
  const where = isTag ? `in the tag ${ref}` : `on ${ref}`;
  return [
    sentences(
      files.length > 0
        ? `A later commit ${where} has changed ${quotedList(files, 3)}, so applying this older plan of ${names} would revert it.`
        : `Later commits ${where} have changed more files than GitHub lists, so applying this older plan of ${names} may revert them.`,
      `Do not re-run this job. If the newest commit is not applied yet, start a run on it with \`since\` set to ${since ? quote(since) : 'the last commit that was applied'}.`,
      ON_PURPOSE,
    ),
  ];
}
