/* Which quotations of a saved finding are known to be no values. Whatever else it quotes may be one. */
import { parseModules, withoutKeys } from '../model/address.js';
import { segments } from '../model/prose.js';
import type { Finding, PlanReview } from '../model/review.js';

/** Prose and code from the tables and the policy that a finding can repeat. */
export type FixedWords = (finding: Finding) => readonly string[];

/** What the rules quote of Terraform's own language. */
const TERMS = new Set(
  `$Latest, -replace, -target, .terraform.lock.hcl, apply -refresh-only, count,
  create_before_destroy, destroy = false, enabled, for_each, ignore_changes, implicit-change, init,
  instance_refresh, latest_version, lifecycle, max-image-age-days, moved, ref, removed,
  replace_triggered_by, state rm, to, version, ~>`.split(/,\s+/),
);

/** After these words come names that the review holds nowhere else. */
const NAMES_FOLLOW = new RegExp(
  `(?:${[
    '[Ii]nputs?|variable|input for|input of # for|input for it in|Check whether|Set|the block',
    'fixed|with the same|with another|ends in|it has|secret of its own,|is off \\(|snapshot in',
    'provisioner|the action|triggered by(?: # \\()?|check on|changes? \\(|spread to|[Pp]rovider',
    'the reason|true because|gets a new|and update',
  ].join('|')}) ?(?:#(?:,| and) )*$`,
);
const NAME = /^[A-Za-z_][\w-]*(?:[./][\w-]+|\[[^\]]+\])*$/;

/** These speak of modules and providers, and never of an object. */
const CODE_RULES = new Set(['unpinned-version', 'version-changed']);

const STEPS = /[A-Za-z_][\w-]*/g;

function namesIn({ changes, findings }: PlanReview): Set<string> {
  return new Set([
    ...[...changes, ...findings].flatMap(({ address = '' }) => [address, withoutKeys(address)]),
    ...changes.flatMap(({ kind, actions }) => (kind === 'unknown' ? JSON.stringify(actions) : [])),
  ]);
}

/** Gives the test for the quotations of one finding. `lead` is the prose before one, with # for each quotation. */
export function createNameTest(review: PlanReview, fixedWords: FixedWords) {
  const names = namesIn(review);
  const forcedBy = new Map(review.changes.map((change) => [change.address, change.forcedBy]));
  return (finding: Finding) => {
    const { rule, address = '', path = '', subject } = finding;
    const fixed = fixedWords(finding).flatMap((words) => [
      words,
      ...segments(words).flatMap(({ text, quoted }) => (quoted ? text : [])),
    ]);
    const paths = [path, ...(forcedBy.get(address) ?? [])];
    const steps = new Set(paths.join(' ').match(STEPS));
    const isAttribute = (text: string) =>
      paths.includes(text) || text.split('.').every((step) => steps.has(step));
    return (text: string, lead: string): boolean =>
      (CODE_RULES.has(rule) && address === '') ||
      TERMS.has(text) ||
      names.has(text) ||
      text === subject ||
      fixed.includes(text) ||
      isAttribute(text) ||
      (text.startsWith('module.') && parseModules(text) !== undefined) ||
      (NAME.test(text) && NAMES_FOLLOW.test(lead));
  };
}
