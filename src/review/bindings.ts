/*
 * Digests that tie an approval line to the real thing, which the redacted review may not name.
 * They must come out the same in the job that plans and in the one that applies.
 */
import { LINK, SCOPES, UNIQUE_IDS } from '../knowledge/common/locators.js';
import { memoize, memoizeText, unique } from '../model/collections.js';
import { hashOf } from '../model/hash.js';
import { dottedPath, formatPath, type Path } from '../model/path.js';
import { SENSITIVE } from '../model/vocabulary.js';
import type { Plan, ResourceChange } from '../plan/plan.js';
import { eachMarked, keysOf, textOf, textsIn, valueAt } from '../values/access.js';
import type { Json } from '../values/json.js';
import { isMarked, sidesAt } from '../values/sides.js';
import type { RuleContext, RuleFinding } from './rule.js';

const digestOf = (text: string) => hashOf(text).slice(0, 24);

/** A public digest of a secret would let anyone test guesses, so such an id is left out. */
export function identityOf(
  change: ResourceChange,
  { plan, show }: RuleContext,
): string | undefined {
  const id = plan.hasMarks ? textOf(show.unlessSecret(change, 'before', ['id'])) : undefined;
  return id && digestOf(id);
}

const USUAL_NAMES = unique(['id', ...SCOPES]);
const USUAL_PATHS = USUAL_NAMES.map((name): Path => [name]);
const isOtherLink = memoizeText((name) => LINK.test(name) && !USUAL_NAMES.includes(name));

/** An object with no id of the cloud's own is told apart by what it belongs to. */
function locatorPaths(before: Json): Path[] {
  const own = UNIQUE_IDS.filter((path) => textOf(valueAt(before, path)));
  if (own.length > 0) return own.concat(USUAL_PATHS);
  const links = keysOf(before).filter(isOtherLink);
  return USUAL_PATHS.concat(links.sort().map((name) => [name]));
}

/** The ids of the existing object. A secret is left out, but what only `mask` hides still counts. */
function locatorsOf(change: ResourceChange, { plan, show }: RuleContext): string[] {
  if (!plan.hasMarks || change.before === null) return [];
  const secrets: string[] = [];
  eachMarked(change.before, change.beforeSensitive, (marked) => secrets.push(...textsIn(marked)));
  const locators: string[] = [];
  for (const path of locatorPaths(change.before)) {
    const text = textOf(valueAt(change.before, path));
    if (!text || isMarked(sidesAt(change, path))) continue;
    const isMasked = show.name(text) !== text;
    if (!isMasked && show.redacted(change, 'before', path) === SENSITIVE) continue;
    // A name that was made from a secret comes back unmarked in the ARN.
    const kept = secrets.reduce((rest, secret) => rest.replaceAll(secret, ''), text);
    locators.push(`${formatPath(path)}=${kept}`);
  }
  return locators;
}

/** For the plan's real name, the real address and the existing object. */
export function bindChange(planName: string, change: ResourceChange, context: RuleContext): string {
  return digestOf(JSON.stringify([planName, change.address, locatorsOf(change, context)]));
}

const changesOf = memoize((plan: Plan) => new Set(plan.changes));

/** For what the finding is about, and the new values that it rests on, as far as they may be shown. */
export function bindFinding(
  planName: string,
  found: RuleFinding,
  context: RuleContext,
): string | undefined {
  const { change, subject, path, restsOn = path ? [path] : [] } = found;
  const isOnChange = change !== undefined && changesOf(context.plan).has(change);
  if (isOnChange && restsOn.length === 0) return undefined;
  const values =
    change && context.plan.hasMarks
      ? restsOn.map(
          (at) =>
            `${context.show.text(dottedPath(at))}=${context.show.redacted(change, 'after', at)}`,
        )
      : [];
  const object = change && !isOnChange ? bindChange(planName, change, context) : undefined;
  return digestOf(JSON.stringify([planName, object, subject, unique(values).sort()]));
}
