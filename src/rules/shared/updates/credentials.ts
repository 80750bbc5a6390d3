/* Live credentials that change because the resource which generates them is built again. */
import { classingOf } from '../../../analysis/classes.js';
import { expressionsAt } from '../../../analysis/config/expressions.js';
import { originsOf } from '../../../analysis/config/references.js';
import { rowsFor } from '../../../analysis/tables/rows.js';
import { CREDENTIAL, CREDENTIAL_COPIES, LOGIN_TYPES } from '../../../knowledge/common/one-way.js';
import { ROUTINE_TYPES } from '../../../knowledge/index.js';
import { withoutKeys } from '../../../model/address.js';
import { groupBy, memoize } from '../../../model/collections.js';
import type { Path } from '../../../model/path.js';
import { findResource } from '../../../plan/configuration.js';
import type { Plan, ResourceChange } from '../../../plan/plan.js';
import { textOf, textsIn } from '../../../values/access.js';
import { holdsSomething, updatesNamed, type Edit } from './edits.js';

export interface Rotation {
  path: Path;
  generator: ResourceChange;
}

function generates(change: ResourceChange): boolean {
  if (rowsFor(ROUTINE_TYPES, change.type).some((row) => row.generates)) return true;
  return classingOf(change).class === 'keys' && !CREDENTIAL_COPIES.test(change.type);
}

const generatorsOf = memoize((plan: Plan) => {
  const all = plan.changes.filter(
    (it) => ['create', 'replace', 'destroy'].includes(it.kind) && generates(it),
  );
  return {
    byOldValue: new Map(all.flatMap((it) => textsIn(it.before).map((text) => [text, it] as const))),
    byBlock: groupBy(
      all.filter(({ kind }) => kind !== 'destroy'),
      ({ address }) => withoutKeys(address),
    ),
  };
});

/** By the old value, which passes through locals too; else by a reference. */
function generatorOf(
  plan: Plan,
  change: ResourceChange,
  { path, before }: Edit,
): ResourceChange | undefined {
  const { byOldValue, byBlock } = generatorsOf(plan);
  const byValue = byOldValue.get(textOf(before) ?? '');
  if (byValue) return byValue;
  const block = findResource(plan.configuration, change);
  const origins = block
    ? expressionsAt(block.expressions, path).flatMap((it) => originsOf(plan, change, block, it))
    : [];
  return origins.flatMap(
    (origin) => (origin.kind === 'resource' && byBlock.get(origin.block)?.[0]) || [],
  )[0];
}

const credentialUpdates = updatesNamed(CREDENTIAL);

export function rotations(plan: Plan, change: ResourceChange): Rotation[] {
  const { type } = change;
  return credentialUpdates(change).flatMap((edit) => {
    if (edit.afterUnknown !== true || !textOf(edit.before)) return [];
    if (CREDENTIAL_COPIES.test(type) || !(LOGIN_TYPES.test(type) || holdsSomething(change)))
      return [];
    const generator = generatorOf(plan, change, edit);
    return generator ? { path: edit.path, generator } : [];
  });
}
