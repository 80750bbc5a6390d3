/* The policy comes from the default branch, so that a pull request cannot relax its own gate. */
import { setSecret } from '@actions/core';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { GitHubError } from '../github/failure.js';
import { requireAccess } from '../github/files.js';
import { InputError } from '../model/errors.js';
import { describeMisnamed } from '../model/misnamed.js';
import { listed, quote } from '../model/prose.js';
import { loadPolicyChain } from '../policy/chain.js';
import type { PolicyRepair } from '../policy/lines.js';
import { misnamedPolicies } from '../policy/misnamed.js';
import { DEFAULT_POLICY_PATH, presetPolicy, type Policy } from '../policy/policy.js';
import { policyForRepair } from '../policy/repair.js';
import { isMistake, PolicyFiles } from './policy-files.js';
import { warnOf } from './runner.js';
import type { Step } from './step.js';

export interface LoadedPolicy {
  policy: Policy;
  files: PolicyFiles;
  repair?: PolicyRepair;
  /** Files that look like the policy, and are not on the default branch yet. */
  misnamed?: string[];
}

async function parse(
  path: string,
  text: string,
  files: PolicyFiles,
  version: 'merged' | 'proposed',
): Promise<Policy | InputError> {
  try {
    // A pull request can extend any file that the token reads, and an error would quote it.
    const hidesRemoteMistakes = version === 'proposed';
    return await loadPolicyChain(path, text, (base) => files.base(base, version), {
      hidesRemoteMistakes,
    });
  } catch (error) {
    if (isMistake(error)) return error;
    throw error;
  }
}

/** The policy files read so far that the pull request changes, with their new text. */
async function editsOf(files: PolicyFiles): Promise<Map<string, string | null>> {
  const edits = new Map<string, string | null>();
  for (const path of files.paths) {
    const text = await files.proposal(path).catch((error: unknown) => {
      // `extends` may have named a folder.
      if (!isMistake(error)) throw error;
      return undefined;
    });
    if (text !== undefined) edits.set(path, text);
  }
  return edits;
}

export async function loadPolicy(step: Step): Promise<LoadedPolicy> {
  const { policy: path, preset, policyToken } = step.inputs;
  if (policyToken !== undefined) setSecret(policyToken);
  const files = new PolicyFiles(step);
  const text = await files.onDefaultBranch(path);
  if (text === undefined) {
    await requireAccess(step.github);
    if (path === DEFAULT_POLICY_PATH)
      return { policy: presetPolicy(preset), files, misnamed: await refuseMisnamed(step) };
    throw new InputError(
      `The policy ${quote(path)} is not on the default branch. Merge it first, or correct the input ${quote('policy')}.`,
    );
  }
  const policy = await parse(path, text, files, 'merged');
  if (!(policy instanceof InputError)) return { policy, files };

  const repair = await repairOf(path, text, files);
  if (repair) return { policy: policyForRepair(text, path), files, repair };
  throw new InputError(
    `The policy on the default branch is invalid. Open a pull request that repairs it. ${policy.message}`,
  );
}

/**
 * Refuses a misnamed policy file. A checkout shows one without an API call. Without a checkout,
 * only the likeliest name is tried, and never in plan jobs, of which there may be hundreds.
 */
async function refuseMisnamed(step: Step): Promise<string[]> {
  const { context, inputs } = step;
  const hasCheckout = existsSync(join(context.repository.top, '.github'));
  const guesses = inputs.mode === 'summarize' ? [] : [DEFAULT_POLICY_PATH.replace(/yml$/, 'yaml')];
  const isGate = inputs.mode === 'review' && !hasCheckout;
  const paths = hasCheckout ? misnamedPolicies(context.repository.top) : guesses;
  const files = new PolicyFiles(step);
  for (const path of paths) {
    // In a gate a failed read only warns, because its plan jobs have seen the checkout.
    const text = files.onDefaultBranch(path);
    if ((await (isGate ? text.catch(warnOf) : text)) === undefined) continue;
    // The pull request that renames the file has to pass.
    if (!hasCheckout && (await files.proposal(path)) === null) continue;
    throw new InputError(
      `${describeMisnamed(path, DEFAULT_POLICY_PATH)} Or name it in the input ${quote('policy')} of every step.`,
    );
  }
  return hasCheckout ? paths : [];
}

async function repairOf(
  path: string,
  text: string,
  files: PolicyFiles,
): Promise<PolicyRepair | undefined> {
  const own = await files.proposal(path);
  if (own === null) return path === DEFAULT_POLICY_PATH ? { path, text: '' } : undefined;
  if ((await parse(path, own ?? text, files, 'proposed')) instanceof InputError) return undefined;
  const edits = await editsOf(files);
  if (edits.size === 0) return undefined;
  // The approval line covers every policy file that the pull request edits, bases included.
  return { path, text: own !== undefined && edits.size === 1 ? own : JSON.stringify([...edits]) };
}

/** Says that a pull request edits the policy, and whether validly. It never changes the verdict. */
export async function editNotices(
  step: Step,
  { files, repair, misnamed = [] }: LoadedPolicy,
  foundSource: boolean,
): Promise<string[]> {
  const { context } = step;
  if (repair || context.pullRequest === undefined || context.eventName === 'merge_group') return [];
  // A checkout holds the test merge, and reading it saves a call.
  const hasCheckout = foundSource || context.repository.isFound;
  return [
    ...misnamed.map(
      (path) =>
        `${describeMisnamed(path, DEFAULT_POLICY_PATH)} Once merged as it is, it would block every review.`,
    ),
    ...(await describeEdits(step, files, hasCheckout).catch(() => [])),
  ];
}

async function describeEdits(
  { inputs: { policy: path, preset } }: Step,
  files: PolicyFiles,
  hasCheckout: boolean,
): Promise<string[]> {
  const own = await files.proposal(path, hasCheckout);
  if (own === null) {
    const then =
      path === DEFAULT_POLICY_PATH
        ? `the preset ${quote(preset)} applies instead`
        : `every review that names it in ${quote('policy')} is blocked`;
    return [`This pull request deletes ${quote(path)}. After merge, ${then}.`];
  }
  const edits = await editsOf(files);
  if (edits.size === 0) return [];

  const merged = await files.onDefaultBranch(path);
  const deeds = [...edits].map(([file, text]) => {
    if (file === path) return `${merged === undefined ? 'adds' : 'edits'} ${quote(file)}`;
    return `${text === null ? 'deletes' : 'edits'} the policy's base ${quote(file)}`;
  });
  const does = `This pull request ${listed(deeds)}`;
  const result = own !== undefined && edits.size === 1 ? 'file' : 'policy';
  const policy = await parse(path, own ?? merged ?? '', files, 'proposed').catch(
    (error: unknown) => {
      if (error instanceof GitHubError) return error;
      throw error;
    },
  );
  if (policy instanceof GitHubError)
    return [`${does}, and the new ${result} could not be checked. ${policy.message}`];
  return policy instanceof InputError
    ? [
        `${does}, and the new ${result} is invalid. Once merged it would block every review. ${policy.message}`,
      ]
    : [`${does}. The new ${result} is valid, and applies after merge.`];
}
