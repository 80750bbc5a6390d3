/* The jobs of a workflow, as its file has them. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readRepositoryFile } from '../github/files.js';
import { memoize, memoizeText } from '../model/collections.js';
import { parseWorkflow, type WorkflowJob } from '../source/workflow.js';
import type { Step } from './step.js';

/** The run's workflow file. The jobs of a workflow that it calls are not in this file. */
export const pathOfWorkflow = ({ context }: Step) => `.github/workflows/${context.workflow}`;

/** Gives the jobs of a workflow by its path, or undefined if the file cannot be read. */
export type ReadJobs = (path: string) => Promise<Record<string, WorkflowJob> | undefined>;

function reader(read: (path: string) => Promise<string | undefined> | string): ReadJobs {
  return memoizeText(async (path) => {
    try {
      const text = await read(path);
      return text === undefined ? undefined : parseWorkflow(text)?.jobs;
    } catch {
      return undefined;
    }
  });
}

export const jobsOnGitHub = memoize(({ context, github }: Step) =>
  reader((path) => readRepositoryFile(github, path, context.workflowCommit)),
);

export const jobsInCheckout = ({ context }: Step) =>
  reader((path) => readFileSync(join(context.repository.top, path), 'utf8'));
