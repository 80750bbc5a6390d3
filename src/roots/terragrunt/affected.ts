/*
 * Which units a change affects. Terragrunt lists the units, their order and the files that its own
 * functions read. Its Git filters miss local modules, `file()` and a stack's catalog, so those are
 * looked for here.
 */
import { posix } from 'node:path';
import { groupBy } from '../../model/collections.js';
import { upFrom } from '../../source/files.js';
import { claimantFinder } from '../claims.js';
import type { Layout } from '../layout.js';
import { isProse, namedPathsIn } from './named-paths.js';
import { STACK_FILE, UNIT_FILE } from '../../source/terragrunt/unit.js';

/** An item of `terragrunt find --json`. Paths are relative to the repository. */
export interface Component {
  type: string;
  path: string;
  dependencies: string[];
  reading: string[];
  includes: string[];
}

export interface Affected {
  unit: string;
  /** The changed file that it reads, or the affected unit that it depends on. */
  because: string;
}

/** An older layout has a `terragrunt.hcl` that the units include, which Terragrunt lists too. */
export function unitsOf(components: readonly Component[]): Component[] {
  const included = new Set(components.flatMap(({ includes }) => includes));
  return components.filter(
    ({ type, path }) => type === 'unit' && !included.has(posix.join(path, UNIT_FILE)),
  );
}

/** In the order of `components`. `tracked` and `changed` are files, as Git names them. */
export function affectedUnits(
  workspace: string,
  layout: Layout,
  components: readonly Component[],
  tracked: readonly string[],
  changed: readonly string[],
): Affected[] {
  const units = unitsOf(components);
  const stacks = new Map(
    components.filter(({ type }) => type === 'stack').map((stack) => [stack.path, stack]),
  );
  const homes = new Set([...units.map(({ path }) => path), ...stacks.keys()]);
  const homeOf = (path: string) => upFrom(path).find((folder) => homes.has(folder));
  const namedBy = namedPathsIn({
    workspace,
    files: [...new Set([...tracked, ...changed])],
    isOwned: (path) => (homeOf(path) ?? '.') !== '.',
  });

  const code = changed.filter((file) => !isProse(file));
  const ownChanges = groupBy(code, homeOf);
  const changeAt = new Map([
    ...code.flatMap((file) => upFrom(file).map((path) => [path, file] as const)),
    ...changed.map((file) => [file, file] as const),
  ]);
  const modulesReading = claimantFinder(layout, [...layout.modules.values()]);
  const moduleChanges = new Map(
    code.flatMap((file) => [...modulesReading(file)].map(({ dir }) => [dir, file] as const)),
  );
  const changeOf = ({ path, reading, includes }: Component, fileName: string) =>
    ownChanges.get(path)?.[0] ??
    moduleChanges.get(path) ??
    [...reading, ...includes, ...namedBy(path, fileName)]
      .map((named) => changeAt.get(named) ?? moduleChanges.get(named))
      .find((file) => file !== undefined);

  const stackChanges = new Map(
    [...stacks].map(([path, stack]) => [path, changeOf(stack, STACK_FILE)]),
  );
  const isTracked = new Set(tracked);
  const causes = new Map<string, string>();
  for (const unit of units) {
    const fileName = [UNIT_FILE, `${UNIT_FILE}.json`].find((name) =>
      isTracked.has(posix.join(unit.path, name)),
    );
    const isGenerated = fileName === undefined;
    const cause =
      changeOf(unit, fileName ?? UNIT_FILE) ??
      (isGenerated ? upFrom(unit.path) : [])
        .map((folder) => stackChanges.get(folder))
        .find((file) => file !== undefined);
    if (cause !== undefined) causes.set(unit.path, cause);
  }

  const edges = units.flatMap(({ path, dependencies }) => dependencies.map((on) => ({ path, on })));
  const dependants = groupBy(edges, ({ on }) => on);
  for (const unit of causes.keys()) {
    for (const { path } of dependants.get(unit) ?? [])
      if (!causes.has(path)) causes.set(path, unit);
  }
  return units.flatMap(({ path }) => {
    const because = causes.get(path);
    return because === undefined ? [] : [{ unit: path, because }];
  });
}
