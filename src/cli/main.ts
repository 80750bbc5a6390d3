import manifest from '../../package.json' with { type: 'json' };
import { codeOf, describeError } from '../model/errors.js';
import { quote } from '../model/prose.js';
import { usageError } from './arguments.js';
import { HELP } from './help.js';
import { EXIT, printMessage, printResult } from './output.js';

interface Command {
  run(args: string[]): number | Promise<number>;
}

const COMMANDS = new Map<string, () => Promise<Command>>([
  ['review', () => import('./review.js')],
  ['confirm', () => import('./confirm.js')],
  ['explain', () => import('./explain.js')],
  ['policy', () => import('./policy.js')],
  ['roots', () => import('./roots.js')],
  ['init', () => import('./init.js')],
]);

async function dispatch(args: string[]): Promise<number> {
  const [name, ...rest] = args;
  if (name === 'help' || args.includes('--help') || args.includes('-h')) {
    printResult(HELP);
    return EXIT.pass;
  }
  if (args.includes('--version') || name === '-v') {
    printResult(`${manifest.version}\n`);
    return EXIT.pass;
  }
  if (name === undefined) {
    process.stderr.write(HELP);
    return EXIT.unusable;
  }
  const load = COMMANDS.get(name);
  if (!load)
    throw usageError(
      `${quote(name)} is not a command. To review a plan, run \`plangate review PLAN\`.`,
    );
  return (await load()).run(rest);
}

export async function runCli(args: string[]): Promise<number> {
  process.stdout.on('error', (error) => {
    // A reader such as `head` may stop early, and the verdict still stands.
    if (codeOf(error) === 'EPIPE') return;
    printMessage(`plangate: cannot write the result (${codeOf(error) ?? 'unknown error'}).`);
    process.exitCode = EXIT.unusable;
  });
  try {
    return await dispatch(args);
  } catch (error) {
    printMessage(`plangate: ${describeError(error)}`);
    return EXIT.unusable;
  }
}
