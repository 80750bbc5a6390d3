/* Wider access in the policy documents that Terraform reads only during apply. */
import { hashOf } from '../../model/hash.js';
import { beyond, statementGrants } from '../../analysis/access/grants.js';
import { postponedIn, type UnknownPolicy } from '../../analysis/access/postponed.js';
import {
  statementFormatOf,
  statementsIn,
  statementsOfDocument,
  type Statement,
} from '../../analysis/access/statements.js';
import { newTrust } from '../../analysis/access/trust.js';
import { isRecreated } from '../../analysis/renames/index.js';
import { counted, quotedList, sentences } from '../../model/prose.js';
import type { ResourceChange } from '../../plan/plan.js';
import type { RuleContext, RuleFinding } from '../../review/rule.js';
import type { Path } from '../../model/path.js';
import { grantFindings, naming, trustFindings } from './permissions.js';

const MAX_NAMED = 2;
/** A document whose policy cannot be told is held against at most this many existing statements. */
const MAX_BASELINE = 1000;

function existingStatements({ type, before }: ResourceChange): Statement[] {
  const format = statementFormatOf(type);
  return format ? statementsIn(before, format) : [];
}

function findingsOn(
  { plan, show }: RuleContext,
  { change, path, documents }: UnknownPolicy,
  before: Statement[],
): RuleFinding[] {
  const format = statementFormatOf(change.type);
  if (!format) return [];
  const after = documents.flatMap((document) => statementsOfDocument(document, path, format));
  const grantsOf = (statements: Statement[]) =>
    statements.flatMap((it) => statementGrants(it, format));
  const grants = beyond(grantsOf(before), grantsOf(after));
  const trust = newTrust(plan, change, { before, after }, format);
  if (grants.length + trust.length === 0) return [];

  const places = documents.flatMap((document) =>
    ['statement', ...format.document.merges].map((name): [ResourceChange, Path] => [
      document,
      [name],
    ]),
  );
  const name = naming(show, () => places);
  const texts = places.map(([document, at]) => show.redacted(document, 'after', at));
  // The policy itself is unknown, so this is what binds an approval to the statements.
  const digest = hashOf(plan.hasMarks ? texts.join() : '');
  const subject = `statements ${digest.slice(0, 24)}`;
  return [...grantFindings(grants, name), ...trustFindings(trust, name)].map((found) => ({
    ...found,
    change,
    subject,
  }));
}

export function* postponedFindings(context: RuleContext): Iterable<RuleFinding> {
  const { plan, show, note } = context;
  const { policies, unclaimed } = postponedIn(plan);
  const unlinked = policies.filter(({ documents }) => documents.length === 0);
  for (const policy of policies) {
    const { change, documents, isGuess } = policy;
    if (documents.length === 0) continue;
    const findings = findingsOn(context, policy, existingStatements(change));
    if (findings.length === 0 || isRecreated(plan, change)) continue;
    const names = quotedList(
      documents.map(({ address }) => show.address(address)),
      MAX_NAMED,
    );
    const origin = `The policy ${isGuess ? 'likely ' : ''}comes from ${names}.`;
    for (const found of findings) yield { ...found, message: sentences(found.message, origin) };
  }

  const baseline =
    unclaimed.length === 0 ? [] : unlinked.flatMap(({ change }) => existingStatements(change));
  for (const document of unclaimed) {
    const policy = { change: document, path: ['statement'], documents: [document] };
    for (const found of findingsOn(context, policy, baseline.slice(0, MAX_BASELINE)))
      yield {
        ...found,
        message: `${found.message} The plan does not show which policy uses this document.`,
      };
  }

  const count = (some: number) => `${counted(some, 'policy', 'policies')} known only after apply.`;
  if (unlinked.length > 0) note(`Not checked for wider access: ${count(unlinked.length)}`);
  if (policies.length > unlinked.length)
    note(`Checked for wider access only in part: ${count(policies.length - unlinked.length)}`);
}
