/* Who chose each value of an object, as far as the plan's `configuration` shows. */
import { expressionsAt } from '../analysis/config/expressions.js';
import type { Origin } from '../analysis/config/origins.js';
import { originsOf } from '../analysis/config/references.js';
import { cached, memoize } from '../model/collections.js';
import { dottedPath, rootOf, type Path } from '../model/path.js';
import { findResource, type ConfigResource } from '../plan/configuration.js';
import type { Plan, ResourceChange } from '../plan/plan.js';
import { child } from '../values/access.js';

/** From the most deliberate to the least. */
const AUTHORS = [
  /** Written in the root module, or passed from there. */
  'caller',
  /** Written, but by way of a local or of another object. */
  'expression',
  /** No configuration, or perhaps a `dynamic` block. */
  'unseen',
  'module',
  'module-default',
  'provider',
] as const;

export type Author = (typeof AUTHORS)[number];

function authorOfOrigin({ kind, trail: [input] }: Origin): Author {
  if (!input) return kind === 'constant' ? 'module' : 'expression';
  const { call } = input.module;
  if (!call) return 'caller';
  if (child(call.expressions, rootOf(input.name)) === undefined) return 'module-default';
  if (!call.owner.call) return 'caller';
  return kind === 'constant' ? 'module' : 'expression';
}

function authorAt(plan: Plan, change: ResourceChange, block: ConfigResource, path: Path): Author {
  const written = expressionsAt(block.expressions, path);
  if (written.length === 0) {
    const parent = path.slice(0, path.findLastIndex((step) => typeof step === 'number') + 1);
    const isInSight = parent.length === 0 || expressionsAt(block.expressions, parent).length > 0;
    return isInSight ? 'provider' : 'unseen';
  }
  if (!block.owner.call) return 'caller';
  const authors = written
    .flatMap((expression) => originsOf(plan, change, block, expression))
    .map(authorOfOrigin);
  return AUTHORS.find((author) => authors.includes(author)) ?? 'expression';
}

/** Following a module's inputs takes time, and instances of one block have the same answers. */
const answersOf = memoize<ConfigResource, Map<string, Author>>(() => new Map());

export function authorsOf(plan: Plan, change: ResourceChange): (path: Path) => Author {
  const block = findResource(plan.configuration, change);
  if (!block) return () => 'unseen';
  return (path) => {
    const isUnwritten = path.length === 1 && child(block.expressions, path[0] ?? '') === undefined;
    if (isUnwritten) return 'provider';
    if (!block.owner.call) return authorAt(plan, change, block, path);
    return cached(answersOf(block), dottedPath(path), () => authorAt(plan, change, block, path));
  };
}
