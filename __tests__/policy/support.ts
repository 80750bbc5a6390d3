/* Small reviews and conversations, with only the fields that a case cares about. */
import { formatModules, parseAddress } from '../../src/model/address.js';
import type { Access, Statement } from '../../src/model/approval.js';
import { countChanges } from '../../src/model/counts.js';
import type { Report } from '../../src/model/report.js';
import type { Change, Finding, PlanReview } from '../../src/model/review.js';
import type { RuleId } from '../../src/model/rules.js';
import { loadCompiler } from '../../src/policy/cel/index.js';
import { judge, lookupsNeeded, type Case } from '../../src/policy/judge.js';
import { parsePolicy } from '../../src/policy/parse.js';
import { ruleOptionsOf, type Policy } from '../../src/policy/policy.js';
import { reviewJson, type Options } from '../support/review.js';

export const NOW = new Date('2026-12-01T12:00:00Z');

const ACTIONS: Record<string, string[]> = {
  replace: ['delete', 'create'],
  destroy: ['delete'],
  'in-place': ['update'],
};

export function change(address: string, kind: Change['kind'] = 'replace', rest: object = {}) {
  const { modules, type } = parseAddress(address)!;
  const module = formatModules(modules) || undefined;
  return { address, type, module, kind, actions: ACTIONS[kind] ?? [kind], ...rest } as Change;
}

export function finding(rule: RuleId, about?: Change, rest: Partial<Finding> = {}): Finding {
  const { address, deposed, type, module } = about ?? {};
  return { rule, address, deposed, type, module, severity: 'high', message: 'Found.', ...rest };
}

/** It has no base findings unless they are given: the judge adds them. */
export function review(changes: Change[], findings: Finding[] = [], rest: object = {}): PlanReview {
  const counts = countChanges(changes);
  const plain = { name: 'prod', errored: false, complete: true, outputs: [], notes: [] };
  return { ...plain, counts, changes, findings, ...rest };
}

const compile = await loadCompiler();

export const policyOf = (yaml = '') => parsePolicy(yaml, 'plangate.yml', compile);

export function judged(plan: PlanReview, yaml = '', rest: Partial<Case> = {}): Report {
  return judge({ reviews: [plan], policy: policyOf(yaml), now: NOW, ...rest });
}

export function linesFor(plan: PlanReview, yaml = ''): string[] {
  return judged(plan, yaml).plans[0]!.approvals.map(({ line }) => line);
}

/** A valid comment on a pull request that `author` opened. */
export function comment(login: string, body: string, rest: Partial<Statement> = {}): Statement {
  return {
    kind: 'comment',
    body,
    author: { id: `id-${login}`, login, type: 'User' },
    lastEditedAt: null,
    createdViaEmail: false,
    pullRequestAuthorId: 'id-author',
    ...rest,
  };
}

interface Setting extends Partial<Omit<Case, 'policy'>> {
  policy?: string;
  /** Everyone else has write access, but for logins that start with `stranger`. */
  access?: Record<string, Access | undefined>;
  tokenOwnerId?: string;
}

/** Judges as the action does: it looks up only the people that the judge asks about. */
export function weighed(plan: PlanReview, statements: Statement[], setting: Setting = {}): Report {
  const { policy, access: given = {}, tokenOwnerId, ...rest } = setting;
  const input = { reviews: [plan], policy: policyOf(policy), now: NOW, ...rest };
  const conversation = { statements, tokenOwnerId };
  const access = new Map<string, Access>();
  for (const { login, teams } of lookupsNeeded(input, conversation)) {
    const usual = {
      permission: login.startsWith('stranger') ? 'read' : 'write',
      teams: [],
      unreadable: teams,
    };
    const answer = login in given ? given[login] : usual;
    if (answer) access.set(login, answer);
  }
  return judge({ ...input, evidence: { ...conversation, access } });
}

/** A plan's JSON, reviewed and judged under a policy as the command line does it. */
export function judgedJson(json: object | string, policy: Policy | string, given: Options = {}) {
  const parsed = typeof policy === 'string' ? policyOf(policy) : policy;
  const reviews = [reviewJson(json, { ...given, options: ruleOptionsOf(parsed) })];
  return judge({ reviews, policy: parsed, now: NOW }).plans[0]!;
}
