/** Results that a job saves in a file, so that `mode: report` can comment for all jobs at once. */
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { PLAN_STATUSES, TOOLS } from '../../model/apply-result.js';
import { InputError } from '../../model/errors.js';
import { quote } from '../../model/prose.js';
import { digestOf } from '../../policy/digest.js';
import { setFileOutput } from '../runner.js';
import type { News } from './record.js';

/** The room for one of a comment's two parts, after its hidden lines. */
const MAX_BYTES = 25_000;

const addresses = z.array(z.string());
const fileSchema = z.lazy(() =>
  z.object({
    plangate: z.literal('result'),
    run: z.string(),
    plans: z.array(
      z.object({
        name: z.string(),
        standing: z.enum(PLAN_STATUSES),
        isIdle: z.boolean().optional(),
        gone: addresses.optional(),
        done: addresses.optional(),
        effects: z
          .object({
            created: addresses,
            unsaved: addresses.optional(),
            invoked: addresses,
            toInvoke: addresses,
            tool: z.enum(TOOLS).optional(),
          })
          .optional(),
        warning: z.string().optional(),
        markdown: z.string(),
      }),
    ),
  }),
);

/** A job uploads only its last result, so `verify` leaves its warning for `outcome` in a file. */
function passOnWarning(
  { name, warning }: Pick<News, 'name' | 'warning'>,
  run: string,
): string | undefined {
  const { RUNNER_TEMP: temp } = process.env;
  if (!temp) return warning;
  const file = join(temp, `plangate-warning-${digestOf([run, name])}`);
  if (warning !== undefined) writeFileSync(file, warning);
  return existsSync(file) ? readFileSync(file, 'utf8') : undefined;
}

export function saveNews(news: readonly News[], run: string): void {
  const plans = news.map(({ name, status, render, ...rest }) => ({
    name,
    standing: status,
    ...rest,
    warning: passOnWarning({ name, ...rest }, run),
    markdown: render(MAX_BYTES),
  }));
  setFileOutput('result', 'result.json', JSON.stringify({ plangate: 'result', run, plans }));
}

export function readNews(file: string, artifact: string): News[] {
  try {
    const { run, plans } = fileSchema.parse(JSON.parse(readFileSync(file, 'utf8')));
    return plans.map(({ standing, markdown, ...rest }) => ({
      ...rest,
      status: standing,
      run,
      render: (maxBytes) =>
        Buffer.byteLength(markdown) > maxBytes ? markdown.replace(/\n.*/s, '') : markdown,
    }));
  } catch {
    throw new InputError(
      `The artifact ${quote(artifact)} holds no result. Upload the file that the output \`result\` of \`verify\` or \`outcome\` names, and let \`artifact\` match nothing else.`,
    );
  }
}
