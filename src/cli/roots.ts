import { counted, quote, quotedList } from '../model/prose.js';
import { plainText } from '../render/plain-text.js';
import { describeHolds, describeSkipped } from '../roots/advice.js';
import { defaultName, type Root } from '../roots/root.js';
import { selectRoots, type Selection } from '../roots/select.js';
import { git } from '../source/git.js';
import { choice, parseCommand, usageError } from './arguments.js';
import { EXIT, printMessage, printResult } from './output.js';

const MAX_NAMED = 10;

function lineOf({ name, dir, workspace, tool, version, ...rest }: Root): string {
  const settings = [
    ...(name === defaultName(dir) ? [] : [`in ${quote(dir)}`]),
    ...(workspace === undefined ? [] : [`workspace ${quote(workspace)}`]),
    ...[...(rest['var-files'] ?? []), ...(rest['backend-config'] ?? [])].map(quote),
    version === undefined ? tool : `${tool} ${version}`,
  ];
  return `${name}  (${settings.join(', ')})`;
}

function notesOn({ roots, removed, unclaimed, skipped }: Selection): string[] {
  return [
    ...(roots.length === 0 ? ['There is no root to plan.'] : []),
    ...(removed.length > 0 ? [`Removed: ${quotedList(removed)}.`] : []),
    ...(unclaimed.length > 0
      ? [
          `No root is known to read ${counted(unclaimed.length, 'changed file')}: ${quotedList(unclaimed, MAX_NAMED)}.`,
        ]
      : []),
    ...describeHolds(roots, MAX_NAMED),
    ...describeSkipped(skipped, MAX_NAMED),
  ];
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseCommand(args, {
    'changed-since': { type: 'string' },
    format: { type: 'string' },
  });
  if (positionals.length > 0) {
    throw usageError('`plangate roots` takes no folder. Run it in the repository.');
  }
  const format = choice('--format', values.format, ['terminal', 'json']);
  const ref = values['changed-since'];
  const top = (await git(process.cwd(), 'rev-parse', '--show-toplevel')) ?? process.cwd();
  const selection = await selectRoots(top, ref === undefined ? undefined : { ref, isBranch: true });
  if (format === 'json') printResult(`${JSON.stringify(selection, undefined, 2)}\n`);
  else {
    printResult(selection.roots.map((root) => `${plainText(lineOf(root))}\n`).join(''));
    for (const note of notesOn(selection)) printMessage(note);
  }
  return EXIT.pass;
}
