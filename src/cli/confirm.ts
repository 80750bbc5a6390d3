import { confirmFiles } from '../intake/confirmation.js';
import type { Confirmation } from '../model/confirmation.js';
import { DEFAULT_RULE_OPTIONS } from '../model/rule-options.js';
import { STANDARD_INPUT } from '../plan/bytes.js';
import { ruleOptionsOf } from '../policy/policy.js';
import { MAX_COMMENT_BYTES } from '../render/comment.js';
import { renderConfirmation, renderConfirmationTerminal } from '../render/confirmation.js';
import { renderJson } from '../render/plain-text.js';
import { choice, FORMATS, parseCommand, UsageError } from './arguments.js';
import { EXIT, printMessage, printResult, wantsColor } from './output.js';
import { loadPolicyFile } from './policy.js';

const RENDERERS = {
  terminal: (result: Confirmation) => renderConfirmationTerminal(result, { color: wantsColor() }),
  markdown: (result: Confirmation) => renderConfirmation(result, { maxBytes: MAX_COMMENT_BYTES }),
  json: renderJson,
};

export async function run(args: string[]): Promise<number> {
  const { values: flags, positionals } = parseCommand(args, {
    policy: { type: 'string' },
    format: { type: 'string' },
    mask: { type: 'string', multiple: true },
    'hide-values': { type: 'boolean' },
  });
  const render = RENDERERS[choice('--format', flags.format, FORMATS)];
  const [plan, live, ...extra] = positionals;
  if (plan === undefined || live === undefined || extra.length > 0) {
    throw new UsageError(
      'Name two files: the plan that was applied, then the refresh-only plan made after it.',
    );
  }
  if (plan === STANDARD_INPUT && live === STANDARD_INPUT) {
    throw new UsageError('Only one of the two plans can come from standard input.');
  }

  const loaded = flags.policy === undefined ? undefined : await loadPolicyFile(flags.policy);
  for (const warning of loaded?.unread ?? []) printMessage(warning);
  const confirmation = confirmFiles(plan, live, {
    ruleOptions: loaded ? ruleOptionsOf(loaded.policy) : DEFAULT_RULE_OPTIONS,
    masks: flags.mask ?? [],
    showValues: !flags['hide-values'],
  });
  printResult(render(confirmation));
  return confirmation.verdict === 'pass' ? EXIT.pass : EXIT.failed;
}
