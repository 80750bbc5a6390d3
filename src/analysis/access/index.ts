/* What an object lets in after a change and did not before. A plan and drift are both judged by it. */
import {
  ALLOW_LIST,
  ROLE_HOLDERS,
  RULE_WORDS,
  TRUST_TYPES,
} from '../../knowledge/common/access.js';
import { FIREWALLS, PUBLIC_SETTINGS } from '../../knowledge/index.js';
import { memoizeText } from '../../model/collections.js';
import { child } from '../../values/access.js';
import { touchedAttributes } from '../../values/changed.js';
import { identical } from '../../values/compare.js';
import { isObject } from '../../values/json.js';
import { rowsFor } from '../tables/rows.js';
import type { Plan, ResourceChange } from '../../plan/plan.js';
import { newPermissions, type Permission } from './grants.js';
import type { Opening } from './opening.js';
import { newOpenings } from './ports.js';
import { openedSettings, type OpenedSetting } from './settings.js';
import { statementFormatOf, statementsIn } from './statements.js';
import { newTrust, type Trust } from './trust.js';

export interface Widening {
  ports: Opening[];
  settings: OpenedSetting[];
  grants: Permission[];
  trust: Trust[];
}

function trustOf(plan: Plan, change: ResourceChange): Trust[] {
  const format = statementFormatOf(change.type);
  const after = format ? statementsIn(change.after, format) : [];
  if (!format || !after.some(({ principals }) => principals)) return [];
  return newTrust(plan, change, { before: statementsIn(change.before, format), after }, format);
}

export function wideningOf(plan: Plan, change: ResourceChange): Widening {
  return {
    ports: newOpenings(plan, change),
    settings: openedSettings(plan, change),
    grants: newPermissions(change),
    trust: trustOf(plan, change),
  };
}

const isAboutAccess = memoizeText(
  (type) =>
    rowsFor(FIREWALLS, type).length + rowsFor(PUBLIC_SETTINGS, type).length > 0 ||
    [RULE_WORDS.types, ALLOW_LIST, ROLE_HOLDERS, TRUST_TYPES].some((words) => words.test(type)) ||
    statementFormatOf(type) === undefined,
);

/** A quick test that most changes fail: only some types, a policy, or a list that changes can let more in. */
export function mayWiden(change: ResourceChange): boolean {
  const { type, before, after } = change;
  if (!isObject(after)) return false;
  if (isAboutAccess(type) || statementFormatOf(type)?.attributes.some((name) => after[name]))
    return true;
  if (!isObject(before)) return false;
  return touchedAttributes(change).some((name) => {
    const value = child(after, name);
    if (value === undefined || identical(child(before, name), value)) return false;
    return typeof value === 'object' || ALLOW_LIST.test(name);
  });
}
