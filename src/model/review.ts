/*
 * A review is what a plan means, redacted and not yet judged. It is safe to upload. Fields
 * described as prose follow ./prose.ts.
 */
import * as z from 'zod';
import { RULE_IDS } from './rules.js';
import { CHANGE_KINDS, SEVERITIES } from './vocabulary.js';

/** The file that `mode: summarize` writes. Only a run that reads one builds the schema. */
export function savedReviewSchema() {
  const count = z.int().nonnegative();

  /** A place in the checkout. `file` is relative to the repository's root, with forward slashes. */
  const location = z.object({ file: z.string(), line: z.int().positive() });

  /** Where the author wrote a value. `name` is the argument, input, local or variable there. */
  const setAt = location.extend({ name: z.string() });

  /** Something that the pull request edits in the code, and that leads to changes in a plan. */
  const edit = z.object({
    kind: z.enum(['value', 'added', 'removed', 'version']),
    /** The argument, input, local or variable, a block's address, or the module call that is upgraded. */
    name: z.string(),
    /** Display text. A side is absent if it is not set, or too long or too secret to show. */
    before: z.string().optional(),
    after: z.string().optional(),
    /** Its one side is an item that a list gains or loses. */
    isItem: z.literal(true).optional(),
    location,
  });

  /** One difference. Values are display text; a missing side means added or removed. */
  const attributeDiff = z.object({
    path: z.string(),
    /** The path with names in place of positions, where the members of a list have them. */
    label: z.string().optional(),
    before: z.string().optional(),
    after: z.string().optional(),
    /** For multi-line text, instead of the two sides. Each starts with `+`, `-` or a space. */
    lines: z.array(z.string()).optional(),
    /** Prose, such as "only its sensitivity changes". */
    note: z.string().optional(),
    forces: z.literal(true).optional(),
    undoesDrift: z.literal(true).optional(),
    /** Marks one of the few values that best describe a new object. */
    deciding: z.literal(true).optional(),
    /** Marks a value that nobody edited, and that the provider only computes again. */
    recomputed: z.literal(true).optional(),
    /** The position, in the plan's `edits`, of the edit that changes this value. */
    edit: count.optional(),
  });

  /** What lets another plan recognise an object that enters or leaves this one. A report has none. */
  const realObject = z.object({
    /** Digests of the existing object. Two plans that share one likely mean the same object. */
    ids: z.array(z.string()).optional(),
    /** No other account or environment can have these `ids`. */
    isUnique: z.literal(true).optional(),
    /** A digest of its type and name, for an object that has no id yet. */
    named: z.string().optional(),
    /** No second object can have that name in the same place. */
    isExclusive: z.literal(true).optional(),
    /** Digests of where it is and what it belongs to. Namesakes that differ in one are two objects. */
    places: z.record(z.string(), z.string()).optional(),
    /** Display text, absent if values are hidden. */
    values: z.object({ name: z.string().optional(), id: z.string().optional() }).optional(),
    /** The outermost module or block around it that the code no longer declares. */
    undeclared: z.string().optional(),
    /** The provider's delete leaves the real object in place. */
    isKept: z.literal(true).optional(),
    isOfOpenTofu: z.literal(true).optional(),
  });

  const change = z.object({
    address: z.string(),
    deposed: z.string().optional(),
    type: z.string(),
    module: z.string().optional(),
    /** What its owners call it, such as a bucket's name. Absent if values are hidden. */
    name: z.string().optional(),
    /** What deleting the object costs. On a create, what it would cost later. Absent before 1.2. */
    cost: z.enum(['data', 'downtime', 'access']).optional(),
    /** The outermost module that is added or removed whole, and this object with it. */
    withModule: z.string().optional(),
    kind: z.enum(CHANGE_KINDS),
    actions: z.array(z.string()),
    order: z.enum(['destroy-first', 'create-first']).optional(),
    /** The plan's `action_reason`. */
    reason: z.string().optional(),
    movedFrom: z.string().optional(),
    imported: z.literal(true).optional(),
    /** The existing object's id, hashed. Absent where the id could give a secret away. */
    identity: z.string().optional(),
    /** A digest of the unredacted plan name and address, and of the existing object's ids. */
    binding: z.string().optional(),
    /** The object's id is globally unique, so `binding` cannot match in another environment. */
    hasUniqueId: z.literal(true).optional(),
    realObject: realObject.optional(),
    /** The plan's `replace_paths`, sorted. */
    forcedBy: z.array(z.string()).optional(),
    /** The change at the top of this replacement's cascade. Absent when it is its own cause. */
    rootCause: z.string().optional(),
    /** The next change up that cascade. */
    causedBy: z.string().optional(),
    /** Further roots that would force this replacement even without `rootCause`. */
    otherRoots: z.array(z.string()).optional(),
    /** A change upstream that likely has the same cause. 1.1 took it for `rootCause`, so its lines name it. */
    sharesEditWith: z.string().optional(),
    /** Prose: the reason in plain words, and any surprising cause. */
    explanations: z.array(z.string()).optional(),
    /** A create has only non-empty `after` values, and a destroy or forget only `before` values. */
    diff: z.array(attributeDiff).optional(),
    /** How many differences `diff` leaves out for its length. */
    diffOmitted: count.optional(),
    /** The paths of unknown values that `diff` leaves out, and that a later plan may know. */
    unknownAt: z.array(z.string()).optional(),
    location: location.optional(),
    setAt: setAt.optional(),
    /** The positions, in the plan's `edits`, of those that lead to this change. What forces it comes first. */
    edits: z.array(count).optional(),
    /** True if an edited line leads to the change, and false if none can. Absent in doubt. */
    fromPullRequest: z.boolean().optional(),
    /** Why a change that is not from the pull request is planned, if the plan shows that. */
    pendingBecause: z.enum(['drift', 'data-source']).optional(),
  });

  const outputChange = z.object({
    name: z.string(),
    kind: z.enum(['create', 'in-place', 'destroy']),
    diff: z.array(attributeDiff),
    diffOmitted: count.optional(),
  });

  /** One way to clear a finding: prose, and maybe text to paste. */
  const remedy = z.object({
    text: z.string(),
    snippet: z.object({ language: z.enum(['hcl', 'shell', 'yaml']), code: z.string() }).optional(),
  });

  /** The parts of a finding that can hold values. */
  const wording = z.object({
    /** Prose. It never names its own address, so that equal findings can share a row. */
    message: z.string(),
    /** For `data-loss`: prose that completes "X will be destroyed …", such as "with its data". */
    loss: z.string().optional(),
    /** Prose: only the consequence from the message, for where the attribute is already named. */
    effect: z.string().optional(),
    diff: z.array(attributeDiff).optional(),
    remedies: z.array(remedy).optional(),
  });

  const finding = z.object({
    rule: z.enum(RULE_IDS),
    /** Absent for a finding about the whole plan. */
    address: z.string().optional(),
    deposed: z.string().optional(),
    /** The type and module of that address, for policy overrides. */
    type: z.string().optional(),
    module: z.string().optional(),
    severity: z.enum(SEVERITIES),
    ...wording.shape,
    /** Only in a saved review: the wording for a gate that hides values, where that differs. */
    withoutValues: wording.optional(),
    /** The attribute that the finding is about. */
    path: z.string().optional(),
    /** Tells apart findings of one rule that have no address, such as two failed checks. */
    subject: z.string().optional(),
    /** For `forget`: the plan that imports the object and keeps it. */
    movesTo: z.string().optional(),
    /** Marks a module's moved default, which only the pull request's diff shows. */
    fromUpgrade: z.literal(true).optional(),
    /** The rule whose finding already says this. */
    repeats: z.enum(RULE_IDS).optional(),
    /** A digest of the new values behind the finding, and of its subject if it has no change. */
    binding: z.string().optional(),
    /** A digest of the data that is lost and kept, or of how far high access reaches. Absent before 1.2. */
    lossBinding: z.string().optional(),
    location: location.optional(),
    setAt: setAt.optional(),
  });

  /** An error from the log. Its words are Terraform's: outside text, not prose. */
  const toolError = z.object({
    summary: z.string(),
    detail: z.string().optional(),
    address: z.string().optional(),
    /** How many more objects have the same error. */
    others: count.optional(),
    location: location.optional(),
    /** The file and line as Terraform gave them, where they are not in the checkout. */
    place: z.string().optional(),
    /** Set if text that may hold a secret is left out. `log` has it: the run's URL, or a file. */
    withheld: z.object({ log: z.string() }).optional(),
  });

  const counts = z.object({
    create: count,
    'in-place': count,
    replace: count,
    destroy: count,
    forget: count,
    read: count,
    move: count,
    import: count,
  });

  const planReviewSchema = z.object({
    name: z.string().min(1),
    /** Nobody gave the plan its name, so another job's plan may have the same. */
    hasDefaultName: z.literal(true).optional(),
    /** The version of Terraform or OpenTofu. The plan does not say which of the two. */
    toolVersion: z.string().optional(),
    errored: z.boolean(),
    /** Why planning failed, if a log said so. */
    errors: z.array(toolError).optional(),
    errorsOmitted: count.optional(),
    complete: z.boolean(),
    /** The plan's log shows no refresh, as after `-refresh=false`, so the plan shows no drift. */
    unrefreshed: z.literal(true).optional(),
    /** The review was made without values, so none has to be taken out of it. */
    valuesHidden: z.literal(true).optional(),
    /** Only in a saved review: a finding that lacks `withoutValues` has no value in its wording. */
    hasBothWordings: z.literal(true).optional(),
    counts,
    changes: z.array(change),
    /** Without the pull request's diff, only those that certainly force a replacement. */
    edits: z.array(edit).optional(),
    outputs: z.array(outputChange),
    /** A digest of where the plan's state is kept, for the `reads` of other plans. */
    state: z.string().optional(),
    /** The states whose outputs the plan was made with. Without `outputs`, any may be used. */
    reads: z
      .array(
        z.object({
          state: z.string(),
          outputs: z.array(z.string()).optional(),
          location: location.optional(),
        }),
      )
      .optional(),
    findings: z.array(finding),
    /** Prose for the footer: what could not be checked or shown. */
    notes: z.array(z.string()),
  });

  return z.object({
    schema: z.literal(1),
    plangate: z.literal('review'),
    origin: z.object({
      headSha: z.string().optional(),
      runId: z.string().optional(),
      /** The first release did not record it. */
      runAttempt: z.number().optional(),
      /** A hash of the policy keys that change what the rules find. */
      ruleOptionsHash: z.string(),
    }),
    plans: z.array(planReviewSchema).min(1),
  });
}

export type SavedReview = z.infer<ReturnType<typeof savedReviewSchema>>;
export type PlanReview = SavedReview['plans'][number];
export type Counts = PlanReview['counts'];
export type Change = PlanReview['changes'][number];
export type OutputChange = PlanReview['outputs'][number];
export type Finding = PlanReview['findings'][number];
export type Edit = NonNullable<PlanReview['edits']>[number];
export type ToolError = NonNullable<PlanReview['errors']>[number];
export type Location = Edit['location'];
export type SetAt = NonNullable<Change['setAt']>;
export type RealObject = NonNullable<Change['realObject']>;
export type AttributeDiff = OutputChange['diff'][number];
export type Wording = NonNullable<Finding['withoutValues']>;
export type Remedy = NonNullable<Finding['remedies']>[number];
