/* The changes that would be planned without the pull request too. In doubt, a change is not one. */
import { traceCauses } from '../../analysis/causes.js';
import { undoesDrift } from '../../analysis/drift/index.js';
import { cached, memoize } from '../../model/collections.js';
import type { Change, Remedy } from '../../model/review.js';
import { RULE_TRAITS, type RuleId } from '../../model/rules.js';
import { changeSetOf } from '../../plan/objects.js';
import type { ResourceChange } from '../../plan/plan.js';
import { touchedAttributes } from '../../values/changed.js';
import { relevantDifferences } from '../relevant-differences.js';
import type { RuleContext, RuleFinding } from '../rule.js';
import { ALL_TAGS } from './flow.js';
import { linksOf, overlaps, type Links } from './links.js';
import { isEdit, ofInstance } from './reach.js';

interface Pending {
  because?: Change['pendingBecause'];
}

const BEHIND: Remedy = {
  text: 'This pull request does not cause it. If the branch is behind, update the branch. If the change is still planned then, it was merged and never applied, or undoes an apply from another branch: settle that on the base branch first.',
};

function knownPaths({ plan }: Links, change: ResourceChange) {
  if (change.kind !== 'in-place' && change.kind !== 'replace') return [];
  const { forcing, others } = relevantDifferences(plan, change);
  return [...forcing, ...others].flatMap(({ path, unknown }) => (unknown ? [] : [path]));
}

/** Whether an edit can reach anything in an object's block. */
function isReached(links: Links, change: ResourceChange): boolean {
  const { frame, address, keys } = links.placeOf(change);
  if (change.mode !== 'managed')
    return ofInstance(links.flow.result(frame, address), keys).some(isEdit);
  const hasTags =
    change.kind !== 'destroy' &&
    touchedAttributes(change).some((it) => ALL_TAGS.test(it) || it === 'tags');
  return (
    ofInstance(links.flow.everything(frame, address), keys).some(isEdit) ||
    (hasTags && links.reaching(change, 'tags_all').some(isEdit))
  );
}

/** An update that only undoes drift is judged by the attributes that it touches. */
function isDriftReached(links: Links, change: ResourceChange): boolean {
  const { frame, address } = links.placeOf(change);
  return [
    ...[...touchedAttributes(change), 'lifecycle', 'provider'].map((it) =>
      links.reaching(change, it),
    ),
    links.resizing(change),
    links.flow.provider(frame, address, 'settings'),
  ].some((reaches) => reaches.some(isEdit));
}

function judge(links: Links, change: ResourceChange): Pending | undefined {
  const { around, plan } = links;
  // An `import` block can take its objects from any value.
  if (!around.showsAll() || change.importing) return undefined;
  // Moves form chains, so an edited block can concern an object that it does not name.
  const stays = /^(?:in-place|replace|read)$/.test(change.kind) && !change.previousAddress;
  if (stays ? links.statementsOn(change).length > 0 : around.hasStatements()) return undefined;
  const isClear = !isReached(links, change);
  if (!isClear && (change.kind !== 'in-place' || plan.drift.length === 0)) return undefined;
  const paths = knownPaths(links, change);
  if (paths.length > 0 && paths.every((path) => undoesDrift(plan, change, path)))
    return isClear || !isDriftReached(links, change) ? { because: 'drift' } : undefined;
  if (!isClear) return undefined;
  if (links.isRestored(change)) return { because: 'drift' };
  const isLookedUp = paths.every((path) =>
    links
      .reaching(change, String(path[0]))
      .some(({ edit, at }) => edit === 'lookup' && overlaps(at, path)),
  );
  if (paths.length > 0 && isLookedUp) return { because: 'data-source' };
  const root = change.kind === 'replace' ? traceCauses(plan).get(change)?.root : undefined;
  return (root && root !== change && pendingOf(links, root)) || {};
}

const judged = memoize<Links, Map<ResourceChange, Pending | undefined>>(() => new Map());

export function pendingOf(links: Links, change: ResourceChange): Pending | undefined {
  return cached(judged(links), change, () => judge(links, change));
}

/** What to do about a finding that the pull request has no part in, in place of the rule's advice. */
export function adviceIfPending(
  rule: RuleId,
  { change, otherObject }: RuleFinding,
  context: RuleContext,
) {
  const links = change && RULE_TRAITS[rule].section !== 'drift' ? linksOf(context) : undefined;
  if (!links || !change || !changeSetOf(links.plan).has(change)) return undefined;
  const isBehind = (it: ResourceChange) => {
    const pending = pendingOf(links, it);
    return pending !== undefined && !pending.because;
  };
  const isAlone =
    !otherObject || !changeSetOf(links.plan).has(otherObject) || isBehind(otherObject);
  return isBehind(change) && isAlone ? [BEHIND] : undefined;
}
