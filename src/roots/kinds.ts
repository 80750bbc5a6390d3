/* Which folders are roots. Every other one that could pass for a root is named, with the reason. */
import { posix } from 'node:path';
import { upFrom } from '../source/files.js';
import { missingSettings } from './backends.js';
import type { Code } from './code.js';
import { atmosTest, terramateStacks } from './other-tools.js';
import type { Terragrunt } from './terragrunt/units.js';
import type { Skipped } from './root.js';
import { varFilesAround } from './var-files.js';
import { type Tree } from './tree.js';

export interface Module extends Code {
  dir: string;
  /** The folders of the local modules that it calls. */
  uses: string[];
}

export type Kind = 'root' | 'called' | Skipped['reason'];

export const LOCK_FILE = '.terraform.lock.hcl';

const named = (names: string) => new RegExp(`(?:^|/)[_.]*(?:${names})(?:/|$)`, 'i');
const TEMPLATES = named(
  'templates?|examples?|samples?|skeletons?|scaffold(?:ing|s)?|boilerplates?|cookiecutter[\\w-]*|testdata|fixtures|vendor',
);
/** Not `test`, which is as often an environment. A backend overrules these. */
const LIBRARIES = named(
  '(?:[\\w-]*[-_])?modules?|tests|[\\w-]*[-_]templates?|templates?[-_][\\w-]*',
);
const CATALOGS = named('catalog|_envcommon');
const BLANK =
  /\{\{.+\}\}|#[A-Z_]+#|<[\w -]+>|__[A-Z_]+__|(?:CHANGE|REPLACE|UPDATE)[_-]?(?:ME|THIS)/;

export const isTemplate = (dir: string) => TEMPLATES.test(dir) || BLANK.test(dir);

export function kindFinder(
  tree: Tree,
  modules: ReadonlyMap<string, Module>,
  terragrunt: Terragrunt,
) {
  const called = new Set([...modules.values()].flatMap(({ uses }) => uses));
  const stacks = terramateStacks(tree);
  const isAtmos = atmosTest(tree);
  const isSource = (dir: string) => upFrom(dir).some((path) => terragrunt.sources.has(path));
  const sourceParents = new Set([...terragrunt.sources].map((dir) => posix.dirname(dir)));
  const lendsFiles = new Set(
    [...tree.links].flatMap(([link, target]) =>
      link.endsWith('.tf') ? posix.dirname(target) : [],
    ),
  );

  function kindOfUnit(dir: string): Kind {
    if (isTemplate(dir) || terragrunt.sources.has(dir)) return 'template';
    // A catalog's unit is filled in by the stack that uses it.
    const text = tree.read(`${dir}/terragrunt.hcl`) ?? '';
    const isFilledIn = /(?<![\w.])values\.\w/.test(text.replace(/^\s*(?:#|\/\/).*/gm, ''));
    const isInCatalog = CATALOGS.test(dir.replace(/[^/]*$/, ''));
    const hasValues = tree.folders.get(dir)?.includes('terragrunt.values.hcl');
    return (isFilledIn && !hasValues) || isInCatalog || /(?:^|\/)_?modules?\//.test(dir)
      ? 'template'
      : 'terragrunt';
  }

  function needsCaller(module: Module): boolean {
    const { dir, requiresVariables, configuresProvider, declaresObjects } = module;
    if (LIBRARIES.test(dir) || (requiresVariables && !declaresObjects)) return true;
    if (lendsFiles.has(dir) || isSource(dir)) return true;
    if (configuresProvider || tree.folders.get(dir)?.includes(LOCK_FILE)) return false;
    const isInRoot = upFrom(dir).some((path) => modules.get(path)?.backend);
    const isAmongSources = sourceParents.has(posix.dirname(dir));
    return (
      (!!requiresVariables || isInRoot || isAmongSources) && varFilesAround(tree, dir).length === 0
    );
  }

  return (dir: string): Kind => {
    const module = modules.get(dir);
    if (!module || terragrunt.units.has(dir)) return kindOfUnit(dir);
    if (stacks.has(dir)) return 'terramate';
    const { backend, hasBlanks } = module;
    // Terragrunt fills in a blank backend. A whole one is a root's, whatever else has its name.
    const hasOwnState = backend !== undefined && missingSettings(backend) === undefined;
    if (terragrunt.sources.has(dir) ? !hasOwnState : called.has(dir) && !backend) return 'called';
    if (isAtmos(dir)) return 'atmos';
    const isBlank = [...(backend?.settings.values() ?? [])].some((it) => BLANK.test(it ?? ''));
    if (isTemplate(dir) || isBlank || (hasBlanks && LIBRARIES.test(dir))) return 'template';
    if (backend) return backend.type === 'cloud' || backend.type === 'remote' ? 'hcp' : 'root';
    return needsCaller(module) ? 'module' : 'root';
  };
}
