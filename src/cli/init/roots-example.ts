/** A draft of the roots file. Capitals mark values that the repository does not show. */
import { loadYaml } from '../../model/load-yaml.cjs';
import { environmentsIn } from '../../roots/additions.js';
import { missingSettings } from '../../roots/backends.js';
import { unlistedVarFiles } from '../../roots/environments.js';
import type { Layout } from '../../roots/layout.js';
import type { Root } from '../../roots/root.js';
import { pathFromRoot } from '../../roots/var-files.js';

const MAX_ENVIRONMENTS = 4;

function entriesFor({ name, dir, held }: Root, layout: Layout): object[] {
  const { tree, modules, varFilesBeside } = layout;
  const backend = modules.get(dir)?.backend;
  const missing = backend && missingSettings(backend)?.map((key) => `${key}=VALUE`);
  const blanks = missing && (missing.length > 0 ? missing : ['FILE']);
  if (held?.reason === 'backend-config') return [{ dir, 'backend-config': blanks }];
  const environments = environmentsIn(layout, dir, [
    ...unlistedVarFiles(tree, dir),
    ...(varFilesBeside.get(dir) ?? []).map((file) => pathFromRoot(dir, file)),
  ]).slice(0, MAX_ENVIRONMENTS);
  if (environments.length === 0)
    return [{ name: `${name}-WORKSPACE`, dir, workspace: 'WORKSPACE', 'backend-config': blanks }];
  return environments.map(({ values, config, sharesBackend, ...environment }) => ({
    name: `${name}-${environment.name}`,
    dir,
    'var-files': values.length > 0 ? values : undefined,
    'backend-config': config.length > 0 ? config : blanks,
    workspace: (config.length > 0 ? sharesBackend : !blanks) ? 'WORKSPACE' : undefined,
  }));
}

/** A draft for the first root that needs an entry. */
export function rootsExample(layout: Layout): string | undefined {
  const root = layout.roots.find(
    ({ dir, held }) =>
      !layout.listed.has(dir) &&
      (held?.reason === 'environments' ||
        held?.reason === 'backend-config' ||
        layout.varFilesBeside.has(dir)),
  );
  return (
    root &&
    loadYaml().stringify(
      { roots: entriesFor(root, layout) },
      { lineWidth: 0, aliasDuplicateObjects: false },
    )
  );
}
