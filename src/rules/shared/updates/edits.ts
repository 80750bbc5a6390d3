/* The places where an update differs, for the rules that read its shape. */
import { classingOf } from '../../../analysis/classes.js';
import { holds } from '../../../analysis/tables/conditions.js';
import { isHolder } from '../../../knowledge/common/classes.js';
import { ANNOTATIONS } from '../../../knowledge/common/noise.js';
import { memoizeLatest, memoizeText } from '../../../model/collections.js';
import { dottedPath, extended, type Path } from '../../../model/path.js';
import { quote } from '../../../model/prose.js';
import type { Plan, ResourceChange } from '../../../plan/plan.js';
import type { Presenter } from '../../../redact/presenter.js';
import { elements } from '../../../values/access.js';
import { touchedAttributes, touchedKeys } from '../../../values/changed.js';
import { descend, type Sides } from '../../../values/sides.js';

export interface Edit extends Sides {
  path: Path;
  /** The last name in the path. */
  name: string;
}

/**
 * Every attribute and block that differs, at any depth. It does not enter a list of several, so a
 * path means the same on both sides.
 */
export const editsOf = memoizeLatest((change: ResourceChange): Edit[] => {
  const edits: Edit[] = [];
  function enter(sides: Sides, path: Path): void {
    if (sides.afterUnknown === true) return;
    const length = Math.max(elements(sides.before).length, elements(sides.after).length);
    if (length === 1) enter(descend(sides, 0), [...path, 0]);
    for (const name of path.length === 0 ? touchedAttributes(sides) : touchedKeys(sides)) {
      const member = descend(sides, name);
      if (ANNOTATIONS.has(name) || (member.before === undefined && member.after === undefined))
        continue;
      const edit = Object.assign(member, { path: extended(path, name), name });
      edits.push(edit);
      if (typeof edit.before === 'object' || typeof edit.after === 'object') enter(edit, edit.path);
    }
  }
  if (change.mode === 'managed') enter(change, []);
  return edits;
});

/** The edits of an object that stays. */
export function updatesOf(change: ResourceChange): Edit[] {
  return change.kind === 'in-place' ? editsOf(change) : [];
}

/** Gives the edits of an object that stays whose names match. Each name is tested once. */
export function updatesNamed(...patterns: RegExp[]): (change: ResourceChange) => Edit[] {
  const isMeant = memoizeText((name) => patterns.some((it) => it.test(name)));
  const matches = ({ name }: Edit) => isMeant(name);
  return (change) => updatesOf(change).filter(matches);
}

export function holdsSomething(change: ResourceChange): boolean {
  return isHolder(classingOf(change).class);
}

/** Some providers leave whatever they compute unknown in every update. That is no edit. */
export function mayBeWritten(plan: Plan, change: ResourceChange, path: Path): boolean {
  return holds({ configured: dottedPath(path) }, { plan, change, side: 'after' }) !== false;
}

/** An attribute as the author writes it, quoted. */
export function attributeOf(show: Presenter, path: Path): string {
  return quote(show.path(path).replaceAll('[0]', ''));
}
