/* After apply: what it did, in the summary and on the merged pull request. */
import { readFates } from '../../intake/fates.js';
import { describeError, InputError } from '../../model/errors.js';
import { fateOf, STANDINGS, type Fate } from '../../model/fate.js';
import { quote, sentences, shorten } from '../../model/prose.js';
import { MAX_PER_LEVEL } from '../../render/annotations.js';
import { errorAnnotations } from '../../render/errors.js';
import { renderFate, renderFates, titleOfFate } from '../../render/fate.js';
import { appliedPullRequests } from '../approval-sources.js';
import { namesOfPlans } from '../fate/names.js';
import { tellFates } from '../fate/tell.js';
import { hideMasked } from '../masked.js';
import { masksOf } from '../plans.js';
import { linksOf } from '../publish.js';
import { log, MAX_SUMMARY_BYTES, setFileOutput, warnOf, writeSummary } from '../runner.js';
import type { Outcome, Step } from '../step.js';

const MAX_IN_MESSAGE = 10;

export async function run(step: Step): Promise<Outcome> {
  const commenting = step.inputs.comment;
  const fates = await read(step).catch(async (error: unknown) => {
    const reason = hideMasked(step, describeError(error));
    return (await namesOfPlans(step)).map((name) => fateOf(name, 'not-run', [reason]));
  });
  const rank = ({ state, gone }: Fate) => (gone.length > 0 ? -1 : STANDINGS.indexOf(state));
  fates.sort((a, b) => rank(a) - rank(b));
  const troubled = fates.filter(({ state }) => state !== 'applied');
  const verdict = troubled.length === 0 ? 'pass' : 'blocked';
  const links = linksOf(step.context);

  for (const { message, title, file, line } of errorAnnotations(fates).slice(0, MAX_PER_LEVEL))
    log.error(message, { title, file, startLine: line });
  const news = fates.map((fate) => ({
    name: fate.name,
    standing: fate.state,
    isIdle: !fate.hasChanges && (fate.state === 'applied' || fate.state === 'not-run'),
    gone: fate.gone.map(({ address }) => address),
    done: fate.done.map(({ address }) => address),
    render: (maxBytes: number) => renderFate(fate, { ...links, maxBytes }),
  }));
  const hasRun = fates.some(({ state }) => state !== 'not-run' && state !== 'unplanned');
  if (commenting !== 'never')
    await tellFates(step, () => appliedPullRequests(step, hasRun), news, warnOf);

  const summary = renderFates(fates, { ...links, maxBytes: MAX_SUMMARY_BYTES });
  setFileOutput('report', 'outcome.json', JSON.stringify({ schema: 1, verdict, plans: fates }));
  setFileOutput('markdown', 'outcome.md', summary);
  writeSummary(summary);
  const lines = (verdict === 'pass' ? fates : troubled).slice(0, MAX_IN_MESSAGE).map(lineOf);
  return { verdict, message: lines.join('\n') || 'No plan is due.' };
}

function lineOf(fate: Fate): string {
  const [error] = fate.errors;
  const cause = error && `${quote(shorten(error.summary, 300))}.`;
  return sentences(`${titleOfFate(fate)}.`, cause, ...fate.reasons);
}

async function read(step: Step): Promise<Fate[]> {
  const { inputs, context } = step;
  const { plan, expect = [] } = inputs;
  if (plan.length === 0 || inputs.log.length === 0) {
    throw new InputError(
      'With `mode: outcome`, set the input `plan` to the plan JSON, and `log` to what `terraform apply tfplan 2>&1 | tee apply.log` writes.',
    );
  }
  const fates = await readFates({
    specs: plan,
    logs: inputs.log,
    workspace: context.workspace,
    name: inputs.name,
    nameSuffix: inputs.matrix.join('/') || undefined,
    source: inputs.source,
    masks: masksOf(step),
    showValues: inputs.showValues ?? true,
  });
  const names = new Set(fates.map(({ name }) => name));
  const missing = expect.filter((name) => !names.has(name));
  const reason = 'No plan was found, and no log shows an apply. An earlier step probably failed.';
  if (fates.length + missing.length === 0 && inputs.expect?.length !== 0)
    throw new InputError(reason);
  return [...fates, ...missing.map((name) => fateOf(hideMasked(step, name), 'not-run', [reason]))];
}
