/** Reviews the plans that the inputs `plan` and `artifact` name. */
import { rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathWithin } from '../source/files.js';
import { expandBraces } from '../intake/braces.js';
import { isConfigurationName, isJsonName } from '../intake/file-names.js';
import { reviewInputs } from '../intake/intake.js';
import { InputError } from '../model/errors.js';
import { listed, quote, quotedList } from '../model/prose.js';
import { PASSED_OVER, type PassedOver } from '../model/report.js';
import type { PlanReview } from '../model/review.js';
import { hashRuleOptions, ruleOptionsOf, type Policy } from '../policy/policy.js';
import { unpackArtifacts } from './artifacts.js';
import { readBaseFile, readDiff } from './base-files.js';
import { missingPlans, staleness } from './completeness.js';
import { missingSecrets } from './dependabot.js';
import { log, newFolder } from './runner.js';
import type { Step } from './step.js';

export interface Plans {
  reviews: PlanReview[];
  /** Prose: plans that are missing or stale. */
  problems: string[];
  notices: string[];
  /** Whether a plan's Terraform source turned up in the workspace. */
  foundSource: boolean;
  /** Each plan's folder by its name, where that is known. */
  roots: Map<string, string | undefined>;
}

/** A shorter token is not real, and masking it would hide parts of other text. */
const MIN_TOKEN_LENGTH = 20;

/** The input `mask`, and the tokens, which a plan for GitHub's own provider can hold. */
export function masksOf({ inputs: { mask, token, policyToken = '' } }: Step): string[] {
  return [...mask, ...[token, policyToken].filter(({ length }) => length >= MIN_TOKEN_LENGTH)];
}

export async function reviewPlans(
  step: Step,
  policy: Policy,
  showValues = step.inputs.showValues ?? true,
): Promise<Plans> {
  const { inputs, context } = step;
  const ruleOptions = ruleOptionsOf(policy);
  const { hidesValues, stopsApply } = await missingSecrets(step);
  const baseFiles = new Map<string, Promise<string | undefined>>();

  let passedOver: PassedOver[] = [];
  const results = await withSpecs(step, (specs, unpackedIn) =>
    reviewInputs({
      specs,
      logs: inputs.log,
      workspace: context.workspace,
      name: inputs.name,
      nameSuffix: inputs.matrix.join('/') || undefined,
      source: inputs.source,
      pathOf: context.repository.pathOf,
      ruleOptions,
      masks: masksOf(step),
      runUrl: context.runUrl,
      showValues: showValues && !hidesValues,
      isPart: inputs.mode === 'summarize',
      mayBeMissing: inputs.artifact.length === 0 && inputs.expect?.length === 0,
      onPassedOver: (files) => {
        passedOver = files.map(({ file, reason }) => ({
          file: (unpackedIn && pathWithin(unpackedIn, resolve(context.workspace, file))) ?? file,
          reason,
        }));
      },
      readDiff: () => readDiff(step),
      readBaseFile(path) {
        if (path.startsWith('../')) return Promise.resolve(undefined);
        const text = baseFiles.get(path) ?? readBaseFile(step, path);
        baseFiles.set(path, text);
        return text;
      },
    }),
  );

  const reviews = results.map(({ review }) => review);
  notePassedOver(passedOver, reviews);
  if (hidesValues) reviews[0]?.notes.push(hidesValues);
  const unfit = inputs.mode === 'verify' && stopsApply ? [stopsApply] : [];
  const stale = results.flatMap(({ review, origin }) =>
    origin ? staleness(review.name, origin, context, hashRuleOptions(ruleOptions)) : [],
  );
  const uploadedRaw = inputs.artifact.length > 0 ? results.filter(({ origin }) => !origin) : [];
  return {
    reviews,
    problems: [...missingPlans(inputs, reviews), ...stale, ...unfit],
    notices: uploadedRaw.length > 0 ? [rawPlanNotice(uploadedRaw.map(({ review }) => review))] : [],
    foundSource: baseFiles.size > 0,
    roots: new Map(results.map(({ review, root }) => [review.name, root])),
  };
}

async function withSpecs<T>(
  step: Step,
  use: (specs: string[], unpackedIn?: string) => Promise<T[]>,
): Promise<T[]> {
  const { plan, artifact, expect } = step.inputs;
  if (plan.length > 0 && artifact.length > 0) {
    throw new InputError('Set either the input `plan` or the input `artifact`, not both.');
  }
  if (artifact.length === 0) {
    if (plan.length > 0 || expect?.length === 0) return use(plan).catch(withLogHint(step));
    throw new InputError(
      'The input `plan` is empty. Set it to the file that `terraform show -json tfplan > plan.json` writes. If it comes from an output of an earlier step, that step made no plan: see its log.',
    );
  }

  const folder = newFolder();
  try {
    const inputs = { ...step.inputs, artifact: artifact.flatMap((list) => expandBraces(list)) };
    return await use(await unpackArtifacts({ ...step, inputs }, folder), folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

const NO_PLAN = /(?:does not exist|is empty|holds no plan|^No (?:file|plan) matches)\b/;

/** A plan is most often missing because planning failed. */
function withLogHint({ inputs }: Step) {
  return (error: unknown): never => {
    if (!(error instanceof InputError && NO_PLAN.test(error.message))) throw error;
    const hint =
      inputs.log.length > 0
        ? "No `log` holds an error from Terraform, so an earlier step probably failed: see the plan job's log."
        : "If planning failed, the input `log` shows Terraform's errors here: give it the plan step's output.";
    throw new InputError(`${error.message} ${hint}`);
  };
}

/** Copies, by-products, settings and state lie beside most plans, so they are only logged. */
function isUnusual({ file, reason }: PassedOver): boolean {
  if (reason === 'not-a-plan') return isJsonName(file) && !isConfigurationName(file);
  return reason !== 'copy' && reason !== 'by-product';
}

/** Uses a note, which a saved review keeps and which, unlike a notice, causes no comment. */
function notePassedOver(passedOver: readonly PassedOver[], [first]: readonly PlanReview[]): void {
  for (const { file, reason } of passedOver) {
    log.info(`Skipped ${quote(file)}: ${PASSED_OVER[reason]}.`);
  }
  const files = passedOver.filter(isUnusual).map(({ file }) => file);
  if (files.length > 0) first?.notes.push(`Skipped ${quotedList(files, 3)}: see the log.`);
}

function rawPlanNotice(reviews: PlanReview[]): string {
  const names = listed(
    reviews.map(({ name }) => quote(name)),
    5,
  );
  return `The artifact of ${names} is a raw plan: it holds secrets in clear text, and anyone who can read the repository can download it. Upload the review from ${quote('mode: summarize')} instead.`;
}
