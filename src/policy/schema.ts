/* The policy file's shape. Each `error` completes "must be …"; descriptions reach editors. */
import * as z from 'zod';
import { once } from '../model/collections.js';
import { listed, quote } from '../model/prose.js';
import { RULE_IDS } from '../model/rules.js';
import { DEFAULT_RULE_OPTIONS } from '../model/rule-options.js';
import { CHANGE_KINDS, LEVELS, PRESETS, SEVERITIES } from '../model/vocabulary.js';
import { textLike } from './mistakes.js';
import { BASE_FORM } from './places.js';
import { DAYS, LIMITED_KINDS } from './policy.js';
import { isTimeZone } from './windows.js';

/** An object with any of these keys and no others. */
function someOf<K extends string, V extends z.ZodType>(keys: readonly K[], value: V) {
  const shape = Object.fromEntries(keys.map((key) => [key, value.optional()]));
  return z.strictObject(shape as Record<K, z.ZodOptional<V>>);
}

function wholeNumber(least: number) {
  const error = `a whole number, ${least} or more`;
  return z.int({ error }).min(least, { error });
}

/** Editors show this default, but parsing does not fill it in, so a base's value applies. */
function unlessInherited<T extends z.ZodType>(value: T, fallback: z.infer<T>) {
  return value.optional().meta({ default: fallback });
}

function oneOrMore(words: readonly [string, ...string[]]) {
  const error = `one or more of ${listed(words.map(quote))}`;
  return z.union([z.enum(words), z.array(z.enum(words)).min(1, { error })], { error }).optional();
}

export const policySchema = once(() => {
  const PATTERNS = 'a pattern or a list of patterns, as text and not empty';
  const pattern = z.string().min(1, { error: PATTERNS });
  const patterns = z
    .union([pattern, z.array(pattern).min(1, { error: PATTERNS })], { error: PATTERNS })
    .optional();

  const match = z
    .strictObject({
      plan: patterns.describe("The plan's name."),
      address: patterns.describe('The full address, with its modules and keys.'),
      module: patterns.describe('A module, with its instances and the modules inside it.'),
      type: patterns.describe('The resource type.'),
      kind: oneOrMore(CHANGE_KINDS).describe('The kind of change.'),
      severity: oneOrMore(SEVERITIES).describe(
        "The finding's severity. In a check or a window, that of the change's most severe finding.",
      ),
    })
    .refine((keys) => Object.keys(keys).length > 0, {
      error: 'a map with `plan`, `address`, `module`, `type`, `kind` or `severity`',
    })
    .meta({
      description: 'Every key given must match. * is the only wildcard; brackets are literal.',
      minProperties: 1,
    });

  const level = z.enum(LEVELS).meta({ id: 'level' });
  const rules = someOf(RULE_IDS, level).meta({
    id: 'rules',
    description: 'A level for each rule: ignore, warn, approve or block.',
  });

  const logins = z.array(textLike(/^@?[\w-]+$/, 'a GitHub login')).optional();

  const approvals = z.strictObject({
    by: unlessInherited(z.enum(['line', 'review']), 'line').describe(
      "With review, GitHub's Approve button counts as well as a line, except for data loss.",
    ),
    count: unlessInherited(wholeNumber(1), 1).describe('How many people must approve each change.'),
    users: logins.describe(
      'Who may approve. With no users and no teams, anyone with write access may.',
    ),
    teams: z
      .array(textLike(/^@?(?:[\w-]+\/)?[\w.-]+$/, 'a team such as `acme/platform`'))
      .optional()
      .describe("Teams whose members may approve. Needs a token that can read the teams' members."),
    'allow-author': unlessInherited(z.boolean(), false).describe(
      "Whether the pull request's author may approve.",
    ),
  });

  const ownApprovals = approvals
    .optional()
    .describe(
      "Who approves it. What is left out comes from earlier overrides that match, and from the policy's approvals.",
    );

  const override = z
    .strictObject({
      match,
      rules: rules.optional(),
      approvals: ownApprovals,
      reason: z.string().optional().describe('Why. The comment shows it.'),
      until: z.iso
        .date({ error: 'a date such as `2027-03-01`' })
        .optional()
        .describe('The last day on which the override applies, in UTC.'),
    })
    .refine((keys) => keys.rules ?? keys.approvals, {
      error: 'a map with `rules` or `approvals` beside its `match`',
    })
    .meta({ anyOf: [{ required: ['rules'] }, { required: ['approvals'] }] });

  const EXPRESSION = 'a CEL expression, as text';
  const check = z.strictObject({
    id: textLike(
      /^\w[\w.-]{0,63}$/,
      'a name of at most 64 characters, such as `large-database`',
    ).describe("Its name. It replaces a base's check of the same name."),
    match: match.optional(),
    when: textLike(/\S/, EXPRESSION)
      .optional()
      .describe(
        'CEL, over before, after, kind, type and address. Without it, the check raises its finding for every change that it matches.',
      ),
    level: level.default('approve'),
    message: z.string().optional().describe('What the comment says.'),
    approvals: ownApprovals,
  });

  const resourceType = textLike(/^[\w-]+$/, 'a resource type such as `aws_lb`, with no wildcard');

  const explicit = z.strictObject({
    type: resourceType.describe('The resource type.'),
    path: textLike(
      /^[\w-]+(?:\.[\w-]+)*$/,
      'an attribute such as `health_check.path`, with no index',
    ).describe('The attribute, with dots between nested blocks.'),
    reason: z.string().optional().describe('Why it must be set. The comment shows it.'),
  });

  const TIME = 'a time such as `"02:00"`';
  const window = z.strictObject({
    match: match.optional(),
    days: z
      .array(z.enum(DAYS))
      .min(1, { error: 'a list of one day or more' })
      .default([...DAYS])
      .describe('The days on which the window opens.'),
    from: textLike(/^(?:[01]\d|2[0-3]):[0-5]\d$/, TIME)
      .default('00:00')
      .describe('When it opens.'),
    to: textLike(/^(?:(?:[01]\d|2[0-3]):[0-5]\d|24:00)$/, TIME)
      .default('24:00')
      .describe('When it closes: on the next day, if this is before from.'),
    zone: z
      .string()
      .refine(isTimeZone, { error: 'a time zone such as `Europe/Berlin`' })
      .default('UTC')
      .describe('An IANA time zone.'),
  });

  return z
    .strictObject({
      extends: textLike(BASE_FORM, 'a file such as `./base.yml` or `owner/repo/path.yml@ref`')
        .optional()
        .describe('A policy to start from: ./path, or owner/repo/path@ref.'),
      preset: unlessInherited(z.enum(PRESETS), 'recommended').describe('The levels to start from.'),
      rules: rules.optional(),
      overrides: z
        .array(override)
        .default([])
        .describe('Levels and approvers for some plans or resources. The last match wins.'),
      checks: z.array(check).default([]).describe('Rules of your own. Each raises custom.'),
      approvals: approvals
        .extend({
          request: unlessInherited(z.boolean(), false).describe(
            'Whether to ask the named users and teams for a review, once.',
          ),
          emergency: logins.describe(
            'Each may approve alone, even their own change, by adding emergency: REASON to the line.',
          ),
        })
        .optional()
        .describe('Who approves.'),
      limits: someOf(LIMITED_KINDS, wholeNumber(0))
        .default({})
        .describe('A plan with more changes of a kind than this is blocked.'),
      explicit: z
        .array(explicit)
        .default([])
        .describe('Attributes that new resources must set, or risky-default is raised.'),
      stateful: z
        .array(resourceType)
        .default([])
        .describe('More resource types that hold data, for data-loss.'),
      windows: z
        .array(
          window.refine(({ from, to }) => from !== to, {
            path: ['to'],
            error: 'another time than `from`',
          }),
        )
        .default([])
        .describe('When verify lets replacements and destroys through.'),
      'max-image-age-days': unlessInherited(
        wholeNumber(1),
        DEFAULT_RULE_OPTIONS.maxImageAgeDays,
      ).describe('The age past which stale-image is raised.'),
      labels: unlessInherited(z.boolean(), false).describe(
        'Whether to add and remove labels such as plangate:replace on the pull request.',
      ),
    })
    .meta({ title: 'Plangate policy' });
});

export type PolicyFile = z.infer<ReturnType<typeof policySchema>>;
