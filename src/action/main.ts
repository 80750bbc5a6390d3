import { setSecret } from '@actions/core';
import { describeError } from '../model/errors.js';
import { inputs, type Mode } from './inputs.js';
import { run as confirm } from './modes/confirm.js';
import { run as drift } from './modes/drift.js';
import { run as outcome } from './modes/outcome.js';
import { run as relay } from './modes/relay.js';
import { run as report } from './modes/report.js';
import { run as review } from './modes/review.js';
import { run as selectUnits } from './modes/select-units.js';
import { run as select } from './modes/select.js';
import { run as summarize } from './modes/summarize.js';
import { run as verify } from './modes/verify.js';
import { retractComment } from './retract.js';
import { log, setOutput, warnOf } from './runner.js';
import { createStep, type Outcome, type Step } from './step.js';

const MODES: Record<Mode, (step: Step) => Promise<Outcome>> = {
  review,
  select,
  summarize,
  relay,
  verify,
  outcome,
  report,
  drift,
  confirm,
  'select-units': selectUnits,
};

const LINGER_MS = 1000;

async function runMode(): Promise<Outcome> {
  for (const secret of inputs.mask) setSecret(secret);
  return MODES[inputs.mode](await createStep(inputs));
}

/** Reports an error that no mode handled, and that therefore no comment shows yet. */
async function fail(error: unknown): Promise<Outcome> {
  const message = describeError(error);
  await retractComment(message).catch((second: unknown) => {
    if (describeError(second) !== message) warnOf(second);
  });
  return { verdict: 'blocked', message };
}

export async function runAction(): Promise<void> {
  let outcome = await runMode().catch(fail);
  try {
    setOutput('verdict', outcome.verdict);
  } catch (error) {
    if (outcome.verdict === 'pass') outcome = await fail(error);
  }
  process.exitCode = outcome.verdict === 'pass' ? 0 : 1;
  log[outcome.verdict === 'pass' ? 'info' : 'error'](outcome.message);
  // A connection that a proxy never answered cannot be closed, and would keep the process alive.
  setTimeout(() => process.exit(), LINGER_MS).unref();
}
