import { isBlockList } from '../analysis/config/provenance.js';
import { onChanges } from './shared/each-change.js';
import { implicitChanges, type UnsetChange } from '../analysis/implicit.js';
import { dottedPath, formatPath } from '../model/path.js';
import { capitalized, quote } from '../model/prose.js';
import { FIXED_WORDS } from '../model/vocabulary.js';
import type { ResourceChange } from '../plan/plan.js';
import type { Presenter } from '../redact/presenter.js';
import {
  describeUpgrade,
  movedDefaults,
  upgradeAround,
  type Upgrade,
} from '../review/edits/upgrades.js';
import type { Rule, RuleFinding, RuleRemedy } from '../review/rule.js';
import { movedProviders, providerId, type MovedProvider } from '../source/lock-file.js';
import { isEmpty, valueAt } from '../values/access.js';
import { identical } from '../values/compare.js';
import { isObject, type Json } from '../values/json.js';
import { hclBody, hclValue } from '../values/hcl.js';
import { inputAdvice } from './shared/inputs.js';

export const implicitChange: Rule = {
  id: 'implicit-change',

  check(context) {
    const { plan, show, checkout, baseLockFile } = context;
    if (!plan.configuration) return [];
    const lockFile = baseLockFile === undefined ? undefined : checkout?.lockFile();
    const moves = new Map(
      (lockFile ? movedProviders(baseLockFile ?? '', lockFile.text) : []).map((move) => [
        providerId(move.provider),
        move,
      ]),
    );
    return onChanges(context, ['in-place', 'replace'], (_, change) => {
      const move = moves.size > 0 ? moves.get(providerId(change.provider)) : undefined;
      const unset = implicitChanges(plan, change, move !== undefined);
      const upgrade = upgradeAround(context, change);
      if (!upgrade) return unset.map((found) => toFinding(show, change, found, move));
      const moved = new Map(movedDefaults(context, change).map((it) => [formatPath(it.path), it]));
      const raised = unset.map((found) =>
        toFinding(show, change, found, moved.delete(formatPath(found.path)) ? upgrade : move),
      );
      const more = [...moved.values()].map((found) => toFinding(show, change, found, upgrade));
      return [...raised, ...more.map((finding) => ({ ...finding, fromUpgrade: true as const }))];
    });
  },
};

function causeOf(show: Presenter, move: MovedProvider | Upgrade | undefined): string {
  if (!move) return 'The plan cannot tell whether the argument was removed or its default moved.';
  if ('edit' in move) return `${FIXED_WORDS.defaultMoved} ${describeUpgrade(show, move, 'went')}.`;
  return `Its default may have moved with ${quote(providerId(move.provider))} ${quote(move.from)} → ${quote(move.to)}, unless the argument was removed.`;
}

function toFinding(
  show: Presenter,
  change: ResourceChange,
  found: UnsetChange,
  move: MovedProvider | Upgrade | undefined,
): RuleFinding {
  const { path, provenance, forcesReplacement } = found;
  // In a set that was reordered, the old value is at another index.
  const isInPlace = identical(valueAt(change.before, path), found.before);
  const transition = isInPlace ? show.transition(change, path) : '';
  const name = quote(dottedPath(path));
  const although = (it: string) =>
    move && 'edit' in move
      ? `the module's caller does not set ${it}`
      : provenance.answer === 'delegated'
        ? `the configuration does not set ${it}`
        : `the variable that sets ${it} is null`;
  const effect = forcesReplacement ? ', and that forces the replacement' : '';
  const cause = causeOf(show, move);
  return {
    change,
    path,
    severity: forcesReplacement ? 'high' : 'medium',
    message: `${name} changes${transition} although ${although('it')}${effect}. ${cause}`,
    effect: `${capitalized(although(name))}. ${cause}`,
    diff: transition === '' ? [show.difference(change, found)] : undefined,
    remedies: [remedy(show, found, isInPlace ? show.literal(change, 'before', path) : undefined)],
  };
}

function remedy(show: Presenter, { name, path, provenance }: UnsetChange, old?: Json): RuleRemedy {
  const choice = 'the old value to keep it, or the new one to accept it.';
  const [code] = isEmpty(old) || isObject(old) ? [] : hclBody({ [name]: old });
  const value = code === undefined || isBlockList(old) ? undefined : hclValue(old);
  const edits = { goal: 'To keep the old value', settings: [{ path, value }] };
  if (provenance.input)
    return { text: `${inputAdvice(show, provenance.input)} Use ${choice}`, edits };
  return {
    text: `Write it down, with ${choice}`,
    snippet: code === undefined ? undefined : { language: 'hcl', code },
    edits,
  };
}
