import { setSecret } from '@actions/core';
import { createClient, type GitHub } from '../github/client.js';
import type { Verdict } from '../model/vocabulary.js';
import { readContext, type Context } from './context.js';
import type { Inputs } from './inputs.js';
import { log } from './runner.js';

/** What a mode is given. Each file in modes/ exports `run(step: Step): Promise<Outcome>`. */
export interface Step {
  inputs: Inputs;
  context: Context;
  github: GitHub;
  /** Another repository, through the same API. */
  connect: (repo: GitHub['repo'], token: string) => GitHub;
}

/** How a mode ends. Any verdict but `pass` fails the step, and so does anything thrown. */
export interface Outcome {
  verdict: Verdict;
  /** Prose: the last line of the log, and the error on a failed step. */
  message: string;
}

const REQUEST_TIMEOUT_S = 15;

export async function createStep(inputs: Inputs): Promise<Step> {
  const context = await readContext(inputs);
  const connect: Step['connect'] = (repo, token) =>
    createClient({
      token,
      apiUrl: context.apiUrl,
      graphqlUrl: context.graphqlUrl,
      repo,
      timeoutMs: setting('PLANGATE_REQUEST_TIMEOUT', REQUEST_TIMEOUT_S) * 1000,
      waitScale: setting('PLANGATE_WAIT_SCALE', 1),
      onRetry: log.info,
    });
  return { inputs, context, github: connect(context.repo, inputs.token), connect };
}

/** `GITHUB_TOKEN` cannot see teams, and another `github-token` would change the comment's author. */
export function clientForTeams({ inputs, context, github, connect }: Step): GitHub {
  if (inputs.teamToken === undefined) return github;
  setSecret(inputs.teamToken);
  return connect(context.repo, inputs.teamToken);
}

function setting(variable: string, fallback: number): number {
  const value = Number(process.env[variable]);
  return value > 0 ? value : fallback;
}
