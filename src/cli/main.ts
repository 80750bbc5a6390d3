import manifest from '../../package.json' with { type: 'json' };
import { codeOf, describeError } from '../model/errors.js';
import { quote } from '../model/prose.js';
import { UsageError } from './arguments.js';
import { run as confirm } from './confirm.js';
import { run as explain } from './explain.js';
import { COMMAND_HELP, HELP } from './help.js';
import { run as init } from './init.js';
import { EXIT, printMessage, printResult } from './output.js';
import { run as policy } from './policy.js';
import { run as review } from './review.js';
import { run as roots } from './roots.js';

type Command = (args: string[]) => number | Promise<number>;

const COMMANDS: Record<keyof typeof COMMAND_HELP, Command> = {
  review,
  confirm,
  explain,
  policy,
  roots,
  init,
};

const isCommand = (word = ''): word is keyof typeof COMMANDS => Object.hasOwn(COMMANDS, word);

async function dispatch(args: string[]): Promise<number> {
  const [name, ...rest] = args;
  if (name === 'help' || args.includes('--help') || args.includes('-h')) {
    const topic = args.find(isCommand);
    printResult(topic ? COMMAND_HELP[topic] : HELP);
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
  if (!isCommand(name))
    throw new UsageError(
      `${quote(name)} is not a command. To review a plan, run \`plangate review PLAN\`.`,
    );
  return COMMANDS[name](rest);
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
    const command = isCommand(args[0]) ? `${args[0]} ` : '';
    const hint = error instanceof UsageError ? ` See \`plangate ${command}--help\`.` : '';
    printMessage(`plangate: ${describeError(error)}${hint}`);
    return EXIT.unusable;
  }
}
