/* A pull request's run checks out a test merge, made on the base branch as it was at that moment. */
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gitCall } from '../source/git.js';

/** Undefined where the event has none, or the job checked out something else. */
export function testMergeOf(workspace: string): string | undefined {
  const { GITHUB_REF: ref = '', GITHUB_SHA: merge } = process.env;
  if (!/^refs\/pull\/\d+\/merge$/.test(ref)) return undefined;
  try {
    return readFileSync(join(workspace, '.git', 'HEAD'), 'utf8').trim() === merge
      ? merge
      : undefined;
  } catch {
    // A gate has no checkout, and its plan jobs most likely had the usual one.
    return merge;
  }
}

/** Even a shallow checkout holds the commit's own text, which saves an API call. */
export function firstParentOf(commit: string, workspace: string): string | undefined {
  try {
    const { args, cwd } = gitCall(workspace, ['cat-file', 'commit', commit]);
    const text = execFileSync('git', args, {
      cwd,
      encoding: 'utf8',
      stdio: 'pipe',
      timeout: 10_000,
    });
    return /^tree \w+\nparent (\w+)\nparent /.exec(text)?.[1];
  } catch {
    return undefined;
  }
}
