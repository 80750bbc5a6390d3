/** Reviews the plans that the user's inputs name. The action and the command line share this. */
import { resolve } from 'node:path';
import { groupBy } from '../model/collections.js';
import { InputError } from '../model/errors.js';
import { listed, quote } from '../model/prose.js';
import type { PlanReview, SavedReview } from '../model/review.js';
import type { RuleOptions } from '../model/rule-options.js';
import { STANDARD_INPUT } from '../plan/bytes.js';
import { labelOf, readFile } from '../plan/read.js';
import { tuneForReview } from '../plan/tuning.js';
import { Presenter, scrubberFor } from '../redact/presenter.js';
import { maskReview } from '../redact/saved-masks.js';
import { inOneWording } from '../redact/saved.js';
import { reviewPlan, watchedBy, type ReviewInput } from '../review/review.js';
import { addWordingWithoutValues } from '../review/wording.js';
import type { PullRequest } from '../source/changed-lines.js';
import { RULES } from '../rules/index.js';
import { openCheckout } from '../source/checkout.js';
import { pathWithin } from '../source/files.js';
import { relatePlans, type Made } from './across.js';
import { plansWithLogs, type PlanSource, type RawPlan } from './failed-plans.js';
import { findFiles, type FindOptions, type PlanFile } from './find-files.js';
import { namePlans, type Naming } from './name-plans.js';
import { parseSavedReview } from './saved-review.js';

export interface IntakeOptions extends Naming, FindOptions {
  /** Files, folders, globs or `name=path`, relative to the workspace. */
  specs: readonly string[];
  /** What `terraform plan` wrote, in the same forms. */
  logs?: readonly string[];
  source?: string;
  /** A file's name in the review, from its path in the workspace. By default, that path. */
  pathOf?: (file: string) => string;
  ruleOptions: RuleOptions;
  masks: readonly string[];
  showValues: boolean;
  /** The workflow run, whose log has what is withheld of an error. */
  runUrl?: string;
  audit?: boolean;
  /** The reviews will be saved, and judged together with those of other jobs. */
  isPart?: boolean;
  /** A file of the base branch by its path in the repository, or undefined if it cannot be had. */
  readBaseFile?: (path: string) => Promise<string | undefined>;
  /** The pull request's diff. It is asked for only if a plan has changes, and its code is there. */
  readDiff?: (root: string) => Promise<PullRequest | undefined>;
  onProgress?: (bytesRead: number, file: string) => void;
}

export interface ReviewedInput {
  review: PlanReview;
  file: string;
  /** The folder in which the plan's code was looked for. Absent for a saved review. */
  root?: string;
  /** Set only for a saved review. */
  origin?: SavedReview['origin'];
}

export async function reviewInputs(options: IntakeOptions): Promise<ReviewedInput[]> {
  const watches = watchedBy(RULES, options.audit ?? false);
  const saved: ReviewedInput[] = [];
  const find: PlanSource['find'] = (onlyPlans) =>
    findFiles(options.specs, options.workspace, {
      mayBeMissing: options.mayBeMissing,
      onlyPlans,
      onPassedOver(passedOver) {
        const masks = scrubberFor([], options.masks);
        options.onPassedOver?.(
          passedOver.map((each) => ({ ...each, file: masks.scrubMasks(each.file) })),
        );
      },
    });
  const read: PlanSource['read'] = (file) => {
    const label = labelFor(file.path, options.workspace);
    const onProgress = (bytes: number) => options.onProgress?.(bytes, file.path);
    const plans: RawPlan[] = [];
    for (const document of readFile(file.path, { watches, onProgress }, label)) {
      if ('plan' in document) plans.push({ file, ...document });
      else saved.push(...openSaved(document.savedReview, file, options));
    }
    return plans;
  };

  const raw: RawPlan[] = [];
  if (options.logs?.length) {
    raw.push(...(await plansWithLogs({ find, read }, options)));
  } else for (const file of await find(false)) raw.push(...read(file));
  const made = await reviewRaw(raw, options);
  const reviewed = [...made.map(({ review, file, root }) => ({ review, file, root })), ...saved];
  refuseDuplicates(reviewed, options.workspace);
  const reviews = reviewed.map(({ review }) => review);
  if (options.isPart || reviews.length > 1 || saved.length > 0 || reviews[0]?.counts.import)
    relatePlans(made, reviews, options);
  return reviewed;
}

function labelFor(path: string, workspace: string): string {
  return labelOf(path === STANDARD_INPUT ? path : (pathWithin(workspace, path) ?? path));
}

async function reviewRaw(plans: readonly RawPlan[], options: IntakeOptions): Promise<Made[]> {
  const { workspace, source, ruleOptions, showValues, audit = false } = options;
  tuneForReview();
  const names = namePlans(plans, options);
  // One stack can hold an unmarked copy of another's secret.
  const scrubber = scrubberFor(
    plans.map(({ plan }) => plan),
    options.masks,
  );
  const plansInFile = groupBy(plans, ({ file }) => file.path);

  const reviewed: Made[] = [];
  for (const [index, { plan, file, unit, amend }] of plans.entries()) {
    const isOneOfSeveral = (plansInFile.get(file.path)?.length ?? 0) > 1;
    const root = resolve(
      source === undefined ? file.folder : resolve(workspace, source),
      (isOneOfSeveral && unit) || '.',
    );
    const checkout = openCheckout(root, workspace, options.pathOf);
    const lockFile = checkout?.lockFile();
    const pull = checkout && plan.changes.length > 0 ? await options.readDiff?.(root) : undefined;
    const input: ReviewInput = {
      name: names[index] ?? '',
      plan,
      rules: RULES,
      options: ruleOptions,
      audit,
      show: new Presenter(scrubber, showValues && plan.hasMarks),
      checkout,
      baseLockFile: lockFile && (await (options.readBaseFile ?? pull?.before)?.(lockFile.path)),
      pull,
    };
    const review = reviewPlan(input);
    if (options.isPart) addWordingWithoutValues(review, input);
    if ((file.name ?? options.name) === undefined) review.hasDefaultName = true;
    reviewed.push({ review: amend?.(review, input.show) ?? review, file: file.path, root, input });
  }
  return reviewed;
}

function openSaved(json: unknown, file: PlanFile, options: IntakeOptions): ReviewedInput[] {
  // Saved reviews are small, and the work on them is more like the rules' than the reader's.
  tuneForReview();
  const { plans, origin } = parseSavedReview(json, labelFor(file.path, options.workspace));
  return plans.map((plan) => ({
    review: maskReview(inOneWording(plan, options.showValues), options.masks),
    file: file.path,
    origin,
  }));
}

function refuseDuplicates(reviewed: readonly ReviewedInput[], workspace: string): void {
  for (const [name, group] of groupBy(reviewed, ({ review }) => review.name)) {
    if (group.length === 1) continue;
    const files = listed(
      group.map(({ file }) => labelFor(file, workspace)),
      3,
    );
    throw new InputError(
      `The plan name ${quote(name)} is a duplicate: it is used by ${files}. Approvals are tied to the name, so give each plan its own.`,
    );
  }
}
