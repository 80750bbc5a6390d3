/* The allowing statements of a policy, whether it is JSON or the blocks of a document that is not read yet. */
import { EVERY_ADDRESS } from '../../knowledge/common/access.js';
import { PERMISSION_FORMATS, providerOf } from '../../knowledge/index.js';
import type { Statements } from '../../knowledge/tables/access.js';
import { memoizeText } from '../../model/collections.js';
import type { Path } from '../../model/path.js';
import type { ResourceChange } from '../../plan/plan.js';
import {
  child,
  childMask,
  elements,
  expandPath,
  hasMark,
  isEmpty,
  textOf,
  textsIn,
  valueAt,
} from '../../values/access.js';
import { isObject, parseEmbedded, type Json } from '../../values/json.js';

/** A condition that may keep callers out. `key` is empty where it cannot be read. */
export interface Limit {
  key: string;
  operator: string;
  values: string[];
}

export interface Statement {
  /** The attribute that holds the policy. */
  path: Path;
  actions: string[];
  resources: string[];
  /** Absent in the policy of an identity. Empty while they are not known. */
  principals?: string[];
  limits: Limit[];
}

const UNREADABLE: Limit = { key: '', operator: '', values: [] };
const COMMON_FORMAT = PERMISSION_FORMATS.find((format) => format.format === 'statements');

export const statementFormatOf = memoizeText((type): Statements | undefined => {
  const format = providerOf(type)?.permissions ?? COMMON_FORMAT;
  return format?.format === 'statements' && !format.ceilings.includes(type) ? format : undefined;
});

function keepsSomeOut({ key, operator, values }: Limit, format: Statements): boolean {
  return operator === 'IpAddress'
    ? !values.some((range) => EVERY_ADDRESS.test(range))
    : !format.requestConditions.test(key);
}

function limitsIn(condition: Json | undefined): Limit[] {
  if (!isObject(condition)) return isEmpty(condition) ? [] : [UNREADABLE];
  return Object.entries(condition).flatMap(([operator, tests]) =>
    isObject(tests)
      ? Object.entries(tests).map(([key, values]) => ({ key, operator, values: textsIn(values) }))
      : [UNREADABLE],
  );
}

function inJson(policy: Json | undefined, path: Path, format: Statements): Statement[] {
  return [child(parseEmbedded(policy), 'Statement') ?? []].flat().flatMap((statement) => {
    if ((child(statement, 'Effect') ?? 'Allow') !== 'Allow') return [];
    const has = (name: string) => !isEmpty(child(statement, name));
    // Allowing all but a few is as good as allowing all.
    const read = (name: string) => (has(`Not${name}`) ? ['*'] : textsIn(child(statement, name)));
    return {
      path,
      actions: read('Action'),
      resources: read('Resource'),
      principals: has('Principal') || has('NotPrincipal') ? read('Principal') : undefined,
      limits: limitsIn(child(statement, 'Condition')).filter((it) => keepsSomeOut(it, format)),
    };
  });
}

/** The places in which an object keeps policies, as its values or its mask of unknowns show them. */
export function policyPaths(values: Json, format: Statements): Path[] {
  if (!isObject(values) || !format.attributes.some((name) => name in values)) return [];
  return format.attributes
    .filter((name) => child(values, name))
    .flatMap((name) =>
      Array.isArray(child(values, name)) ? expandPath(values, `${name}.policy`) : [[name]],
    );
}

export function statementsIn(values: Json, format: Statements): Statement[] {
  return policyPaths(values, format).flatMap((path) => inJson(valueAt(values, path), path, format));
}

/** What is known of a postponed document, as the policy at `path`. */
export function statementsOfDocument(
  { after, afterUnknown }: ResourceChange,
  path: Path,
  format: Statements,
): Statement[] {
  const written = elements(child(after, 'statement')).flatMap((block, index): Statement[] => {
    const unknown = childMask(childMask(afterUnknown, 'statement'), index);
    const isUnknown = (name: string) => hasMark(childMask(unknown, name));
    if (isUnknown('effect') || (child(block, 'effect') ?? 'Allow') !== 'Allow') return [];
    const has = (name: string) => !isEmpty(child(block, name)) || isUnknown(name);
    const read = (name: string) => (has(`not_${name}`) ? ['*'] : textsIn(child(block, name)));
    const named = elements(child(block, 'principals')).flatMap((principal) =>
      textsIn(child(principal, 'identifiers')),
    );
    const limits = elements(child(block, 'condition')).map((condition) => ({
      key: textOf(child(condition, 'variable')) ?? '',
      operator: textOf(child(condition, 'test')) ?? '',
      values: textsIn(child(condition, 'values')),
    }));
    if (limits.length === 0 && isUnknown('condition')) limits.push(UNREADABLE);
    // No actions would be read as all of them.
    if (read('actions').length === 0) return [];
    return [
      {
        path,
        actions: read('actions'),
        resources: read('resources'),
        principals: has('not_principals') ? ['*'] : has('principals') ? named : undefined,
        limits: limits.filter((limit) => keepsSomeOut(limit, format)),
      },
    ];
  });
  const merged = format.document.merges.flatMap((name) => textsIn(child(after, name)));
  return [...written, ...merged.flatMap((policy) => inJson(policy, path, format))];
}
