/* Selects the roots that the event calls for planning. It calls no API. */
import { InputError } from '../../model/errors.js';
import { counted, quotedList } from '../../model/prose.js';
import { bullets, paragraphs, prose } from '../../render/markdown.js';
import { describeSelection } from '../../roots/advice.js';
import { jobsOf, MAX_JOBS } from '../../roots/jobs.js';
import { selectRoots } from '../../roots/select.js';
import { changesOf, checkoutOf } from '../event-changes.js';
import { formatExpected } from '../expected.js';
import { hideMasked } from '../masked.js';
import { log, setOutput, writeSummary } from '../runner.js';
import type { Outcome, Step } from '../step.js';

const MAX_NAMED = 100;

export async function run(step: Step): Promise<Outcome> {
  const changes = await changesOf(step);
  const selection = await selectRoots(checkoutOf(step), changes);
  const { roots, removed, skipped } = selection;
  if (!changes && roots.length + skipped.length === 0) {
    throw new InputError(
      'The workspace holds no Terraform root. Run `actions/checkout` first. If it has a `path`, give that as `source`.',
    );
  }
  const plans = roots.map(({ name }) => name);
  const unlisted = roots.flatMap(({ name, held }) => (held?.reason === 'environments' ? name : []));
  const toApply = JSON.stringify(jobsOf(roots.filter(({ held }) => !held)));
  setOutput('roots', JSON.stringify(jobsOf(roots)));
  setOutput('roots-to-apply', toApply);
  setOutput('names', formatExpected({ plans, removed, unlisted }));

  const notes = describeSelection(selection, MAX_NAMED).map((note) => hideMasked(step, note));
  for (const note of notes) log.info(note);
  const held = roots.flatMap(({ name, held }) => (held ? name : []));
  if (held.length > 0 && step.context.eventName === 'push') {
    log.warning(`Not among the roots to apply: ${quotedList(held, 10)}. The job summary says why.`);
  }
  if (roots.length > MAX_JOBS) {
    log.notice(
      `GitHub runs at most ${MAX_JOBS} jobs, so each entry of \`roots\` holds several. If the plan job expects one, delete the workflows and run \`plangate init\` again.`,
    );
  }
  const message = `Selected ${counted(roots.length, 'root')}`;
  const title = hideMasked(
    step,
    `${message}${plans.length > 0 ? `: ${quotedList(plans, MAX_NAMED)}` : ''}.`,
  );
  writeSummary(
    paragraphs([prose(title), notes.length > 0 && bullets(notes.map((note) => prose(note)))]),
  );
  return { verdict: 'pass', message: title };
}
