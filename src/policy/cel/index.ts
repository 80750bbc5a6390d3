/** Compiles CEL. Only a policy that has an expression loads the library, with ./runtime.ts. */
import type { Expression } from '../../model/check.js';
import { InputError, messageOf } from '../../model/errors.js';
import { formatCount, quote, shorten } from '../../model/prose.js';
import { prepare, type Runtime } from './syntax.js';

const MAX_LENGTH = 2000;
const MAX_BRACKETS = 12;
const TEXT_OR_COMMENT = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\/\/.*/g;

/** Depth is limited because the parser recurses, and parses some forms more than once. */
function bracketDepth(source: string): number {
  let depth = 0;
  let deepest = 0;
  for (const sign of source.replace(TEXT_OR_COMMENT, '')) {
    if ('([{'.includes(sign)) deepest = Math.max(deepest, ++depth);
    else if (')]}'.includes(sign)) depth--;
  }
  return deepest;
}

function parsed(source: string, { parse }: Runtime) {
  if (source.length > MAX_LENGTH) {
    throw new InputError(`is longer than ${formatCount(MAX_LENGTH)} characters. Split the check.`);
  }
  if (bracketDepth(source) > MAX_BRACKETS) {
    throw new InputError(`nests brackets more than ${MAX_BRACKETS} deep. Split the check.`);
  }
  try {
    return parse(source).expr;
  } catch (error) {
    const detail = messageOf(error).replace(/^<input>:/, 'at ');
    throw new InputError(`is not valid CEL: ${quote(shorten(detail, 120))}.`);
  }
}

function compile(source: string, runtime: Runtime): Expression {
  const { tree, reads } = prepare(parsed(source, runtime), runtime);
  const run = runtime.runnerOf(tree);
  return {
    reads,
    evaluate(variables) {
      const result = run(variables);
      if (typeof result === 'boolean') return result;
      if (result === undefined) return { failure: 'it takes too many steps' };
      return {
        failure: runtime.isCelError(result)
          ? result.message
          : 'its result is neither true nor false',
      };
    },
  };
}

export async function loadCompiler(): Promise<(source: string) => Expression> {
  const runtime = await import('./runtime.js');
  return (source) => compile(source, runtime);
}
