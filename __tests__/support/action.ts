/* Runs the bundled action as a runner would, against the stand-in GitHub. */
import { afterEach } from '@jest/globals';
import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { EOL, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Report } from '../../src/model/report.js';
import { DIST } from './bundle.js';
import { pullRequestEvent, type Event } from './events.js';
import { startGitHub, type StandIn } from './github/server.js';
import { REPOSITORY } from './github/state.js';

export const RUN_ID = 500;

export interface Job {
  inputs?: Record<string, string>;
  /** The workspace's files. An object is written as JSON. */
  files?: Record<string, string | object>;
  /** Default: a push to the stand-in's pull request. */
  event?: Event;
  env?: Record<string, string>;
  /** Runs in the workspace before the action, and may return more of the environment. */
  prepare?: (workspace: string) => Record<string, string> | void;
}

export interface Result {
  exitCode: number;
  /** Standard output and standard error. */
  log: string;
  summary: string;
  outputs: Record<string, string>;
  /** The contents of the files that the outputs of the same names point to. */
  report: Report;
  reportText: string;
  markdown: string;
  /** The whole lines of the log's `::error`, `::warning` and `::notice` commands. */
  errors: string[];
  warnings: string[];
  notices: string[];
}

const cleanUps: (() => unknown)[] = [];
afterEach(async () => {
  await Promise.all(cleanUps.splice(0).map((cleanUp) => cleanUp()));
});

/** A stand-in with one open pull request. It is closed after the test. */
export async function standIn(options?: Parameters<typeof startGitHub>[0]): Promise<StandIn> {
  const github = await startGitHub(options);
  cleanUps.push(github.close);
  return github;
}

export async function runAction(github: StandIn, job: Job = {}): Promise<Result> {
  const root = mkdtempSync(join(tmpdir(), 'plangate-job-'));
  cleanUps.push(() => rmSync(root, { recursive: true, force: true }));
  const write = (path: string, content: string | object) => {
    const file = join(root, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, typeof content === 'string' ? content : JSON.stringify(content));
    return file;
  };
  for (const folder of ['workspace', 'temp']) mkdirSync(join(root, folder));
  for (const [path, content] of Object.entries(job.files ?? {}))
    write(`workspace/${path}`, content);

  const event = job.event ?? pullRequestEvent(github);
  const inputs = Object.entries({ 'github-token': github.token(), ...job.inputs });
  // Nothing is inherited: no proxy, and no token or address of a real GitHub.
  const env = {
    GITHUB_API_URL: github.apiUrl,
    GITHUB_GRAPHQL_URL: github.graphqlUrl,
    GITHUB_SERVER_URL: 'https://github.example',
    GITHUB_REPOSITORY: REPOSITORY,
    GITHUB_WORKFLOW_REF: `${REPOSITORY}/.github/workflows/plan.yml@${event.ref}`,
    GITHUB_JOB: 'gate',
    GITHUB_RUN_ID: String(RUN_ID),
    GITHUB_EVENT_NAME: event.name,
    GITHUB_EVENT_PATH: write('event.json', event.payload),
    GITHUB_SHA: event.sha,
    GITHUB_REF: event.ref,
    GITHUB_WORKSPACE: join(root, 'workspace'),
    GITHUB_OUTPUT: write('output', ''),
    GITHUB_STEP_SUMMARY: write('summary', ''),
    RUNNER_TEMP: join(root, 'temp'),
    PLANGATE_WAIT_SCALE: '0.001',
    ...Object.fromEntries(inputs.map(([name, value]) => [`INPUT_${name.toUpperCase()}`, value])),
    ...job.env,
    ...job.prepare?.(join(root, 'workspace')),
  };

  const { exitCode, log } = await spawnAction(env);
  const outputs = parseOutputs(withUnixLines(textOf(env.GITHUB_OUTPUT), env));
  const contentOf = (output: string) =>
    outputs[output] ? readFileSync(outputs[output], 'utf8') : '';
  const commands = (name: string) => log.split('\n').filter((line) => line.startsWith(`::${name}`));
  return {
    exitCode,
    log,
    summary: textOf(env.GITHUB_STEP_SUMMARY),
    outputs,
    report: JSON.parse(contentOf('report') || 'null'),
    reportText: contentOf('report'),
    markdown: contentOf('markdown'),
    errors: commands('error'),
    warnings: commands('warning'),
    notices: commands('notice'),
  };
}

/** A test may put a folder or a device in a file's place. */
const textOf = (path: string) => (statSync(path).isFile() ? readFileSync(path, 'utf8') : '');

/** The toolkit ends its lines as the system does, be it an imitated one. */
const withUnixLines = (text: string, env: Record<string, string>) =>
  text.replaceAll(env.OTHER_SYSTEM === 'win32' ? '\r\n' : EOL, '\n');

function spawnAction(env: Record<string, string>): Promise<{ exitCode: number; log: string }> {
  const options = { env, cwd: env.GITHUB_WORKSPACE, timeout: 90_000, maxBuffer: 2 ** 26 };
  return new Promise((resolve, reject) => {
    execFile(process.execPath, [join(DIST, 'index.js')], options, (error, stdout, stderr) => {
      if (error?.signal) reject(new Error(`The action did not end by itself:\n${stdout}${stderr}`));
      else
        resolve({ exitCode: Number(error?.code ?? 0), log: withUnixLines(stdout + stderr, env) });
    });
  });
}

function parseOutputs(text: string): Record<string, string> {
  const entries = [...text.matchAll(/^([\w-]+)<<(\S+)\n(.*?)\n\2$/gms)];
  return Object.fromEntries(entries.map(([, name, , value]) => [name, value]));
}

/** The approval lines that a comment, summary or log offers. */
export function approvalLines(text: string): string[] {
  return [...new Set(text.match(/\/plangate approve \S.* [\da-f]{24}/g))];
}
