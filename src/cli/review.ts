import { readFileSync, statSync } from 'node:fs';
import { reviewInputs } from '../intake/intake.js';
import { InputError } from '../model/errors.js';
import { quote } from '../model/prose.js';
import type { PassedOver, Report } from '../model/report.js';
import { PRESETS } from '../model/vocabulary.js';
import { judge } from '../policy/judge.js';
import { hashRuleOptions, presetPolicy, ruleOptionsOf } from '../policy/policy.js';
import { MAX_COMMENT_BYTES, renderMarkdown } from '../render/comment.js';
import { renderJson } from '../render/plain-text.js';
import { renderTerminal } from '../render/terminal.js';
import { isCodeFile } from '../source/blocks.js';
import { layOver } from '../source/changed-lines.js';
import { parseDiff } from '../source/diff.js';
import { attempt } from '../source/files.js';
import { changesInGit } from '../source/git.js';
import { choice, FORMATS, parseCommand, UsageError } from './arguments.js';
import { EXIT, printMessage, printResult, wantsColor, withProgress } from './output.js';
import { loadPolicyFile } from './policy.js';

const RENDERERS = {
  terminal: (report: Report, full?: boolean) =>
    renderTerminal(report, { color: wantsColor(), full }),
  markdown: (report: Report, full?: boolean) =>
    renderMarkdown(report, { maxBytes: full ? Number.MAX_SAFE_INTEGER : MAX_COMMENT_BYTES }),
  json: renderJson,
};

function readDiff(file: string) {
  const bytes = attempt(() => readFileSync(file));
  if (!bytes) throw new UsageError(`\`--diff\` takes a file, and ${quote(file)} cannot be read.`);
  // Windows PowerShell redirects output as UTF-16.
  const diff = parseDiff(bytes.toString(bytes[0] === 0xff ? 'utf16le' : 'utf8'), process.cwd());
  if (!diff)
    throw new InputError(
      `${quote(file)} is not a unified diff. Make one with \`git diff --no-color --relative BASE...HEAD > pr.diff\`.`,
    );
  const pull = layOver(diff);
  const misfit = diff.files.find((it) => it.hunks && isCodeFile(it.path) && !pull.revisionOf(it));
  if (misfit) {
    printMessage(
      `The diff of ${quote(misfit.path)} does not fit this folder, so its edits are not shown. Check out the pull request, and run this where the diff's paths start.`,
    );
  }
  return pull;
}

export async function run(args: string[]): Promise<number> {
  const { values: flags, positionals: specs } = parseCommand(args, {
    name: { type: 'string' },
    log: { type: 'string', multiple: true },
    policy: { type: 'string' },
    preset: { type: 'string' },
    source: { type: 'string' },
    diff: { type: 'string' },
    format: { type: 'string' },
    mask: { type: 'string', multiple: true },
    'hide-values': { type: 'boolean' },
    audit: { type: 'boolean' },
    full: { type: 'boolean' },
  });
  const format = choice('--format', flags.format, FORMATS);
  const preset = choice('--preset', flags.preset, PRESETS);
  if (specs.length === 0) throw new UsageError('Name a plan JSON file, or `-` for standard input.');
  if (
    flags.source !== undefined &&
    !statSync(flags.source, { throwIfNoEntry: false })?.isDirectory()
  ) {
    throw new UsageError(`\`--source\` takes a folder, and ${quote(flags.source)} is not one.`);
  }

  const pull = flags.diff === undefined ? undefined : readDiff(flags.diff);
  const { policy, unread } =
    flags.policy === undefined
      ? { policy: presetPolicy(preset), unread: [] }
      : await loadPolicyFile(flags.policy);
  const ruleOptions = ruleOptionsOf(policy);
  let passedOver: PassedOver[] = [];
  const inputs = await withProgress((onProgress) =>
    reviewInputs({
      specs,
      logs: flags.log,
      workspace: process.cwd(),
      name: flags.name || undefined,
      source: flags.source,
      ruleOptions,
      masks: flags.mask ?? [],
      showValues: !flags['hide-values'],
      audit: flags.audit,
      readDiff: pull ? () => Promise.resolve(pull) : changesInGit(process.cwd()),
      onProgress,
      onPassedOver: (files) => (passedOver = files),
    }),
  );
  const foreign = inputs.find(
    ({ origin }) => origin && origin.ruleOptionsHash !== hashRuleOptions(ruleOptions),
  );
  if (foreign) {
    throw new InputError(
      `The saved review of ${quote(foreign.review.name)} was made with other \`checks\`, \`stateful\`, \`explicit\` or \`max-image-age-days\` settings. Pass the same policy with \`--policy\`, or review the plan JSON.`,
    );
  }

  const report = judge({
    reviews: inputs.map(({ review }) => review),
    policy,
    now: new Date(),
    problems: unread,
    // Markdown and JSON are previews of the action's. A terminal gets lines that need no comment.
    keepsRecord: format !== 'terminal',
  });
  printResult(
    RENDERERS[format](passedOver.length > 0 ? { ...report, passedOver } : report, flags.full),
  );
  return report.verdict === 'pass' ? EXIT.pass : EXIT.failed;
}
