/* Text to paste into the roots file, so that a folder or a var file is planned, or is ignored. */
import { posix } from 'node:path';
import { groupBy, memoize, unique } from '../model/collections.js';
import { loadYaml } from '../model/load-yaml.cjs';
import { VAR_FILE } from '../source/var-files.js';
import { blankSettings, missingSettings } from './backends.js';
import type { Layout } from './layout.js';
import { defaultName, ROOTS_PATH } from './root.js';
import type { Tree } from './tree.js';
import { configuresBackend, isBackendFile } from './var-files.js';

const asName = (text: string) => text.replace(/[^\w-]+/g, '-').replace(/^-|-$/g, '') || 'default';

/** `prod` for `envs/prod.tfvars`, `prod.backend.tfvars` and `prod/terraform.tfvars`. */
function environmentOf(file: string): string {
  const stem = posix
    .basename(file)
    .replace(VAR_FILE, '')
    .replace(/[._-]?backend[._-]?/i, '');
  const name = /^(?:terraform|variables|vars|main)?$/.test(stem)
    ? posix.basename(posix.dirname(file))
    : stem;
  return asName(name);
}

interface Environment {
  name: string;
  values: string[];
  config: string[];
  sharesBackend?: boolean;
}

/** A root's var files by environment, with those for `-backend-config` set apart. */
export function environmentsIn(
  { tree, modules }: Layout,
  dir: string,
  files: readonly string[],
): Environment[] {
  const module = modules.get(dir);
  const isConfig = (file: string) =>
    module ? configuresBackend(tree, module, file) : isBackendFile(file);
  // `dev/x.tfvars` and `prod/x.tfvars` are told apart by their folders.
  const named = [...groupBy(files, environmentOf)].flatMap(([name, own]): [string, string[]][] => {
    const folders = groupBy(
      own.filter((file) => !isConfig(file)),
      (file) => posix.dirname(file),
    );
    if (folders.size < 2) return [[name, own]];
    return [...groupBy(own, (file) => posix.dirname(file))].map(([folder, some]) => [
      asName(folder),
      some,
    ]);
  });
  const groups = named.map(([name, own]) => {
    const config = own.filter(isConfig);
    return { name, config, values: own.filter((file) => !config.includes(file)) };
  });
  // A lone `backend.tfvars` beside the environments' files is for all of them.
  const [shared, another] = groups.filter(({ config }) => config.length > 0);
  if (!shared || another || shared.values.length > 0 || groups.length === 1) return groups;
  const { config } = shared;
  return groups.flatMap((it) => (it === shared ? [] : { ...it, config, sharesBackend: true }));
}

const rootsByDir = memoize(({ roots }: Layout) => groupBy(roots, ({ dir }) => dir));
const namesOf = memoize(({ roots }: Layout) => new Set(roots.map(({ name }) => name)));

/**
 * An entry for each environment among `varFiles`, which are relative to `dir`. Each entry's state
 * is a guess, so it has `apply: false` until someone has checked it.
 */
export function entriesFor(layout: Layout, dir: string, varFiles: readonly string[]): object[] {
  const backend = layout.modules.get(dir)?.backend;
  const open = [...((backend && missingSettings(backend)) ?? []), ...blankSettings(backend)];
  const settings = open.length > 0 ? open.map((name) => `${name}=VALUE`) : undefined;
  if (varFiles.length === 0) return [{ dir, 'backend-config': settings, apply: false }];

  const listed = layout.listed.has(dir) ? (rootsByDir(layout).get(dir) ?? []) : [];
  const common = (listed[1]?.['var-files'] ?? []).filter((file) =>
    listed.every((root) => root['var-files']?.includes(file)),
  );
  const environments = environmentsIn(layout, dir, varFiles);
  const isAlone = listed.length + environments.length === 1;
  return environments.map(({ name: environment, sharesBackend, ...files }) => {
    const values = [...common, ...files.values];
    const config = files.config.length > 0 ? files.config : settings;
    let name = `${defaultName(dir)}-${environment}`;
    while (namesOf(layout).has(name)) name += '-2';
    return {
      name: isAlone ? undefined : name,
      dir,
      workspace: isAlone || (config && !sharesBackend) ? undefined : environment,
      'var-files': values.length > 0 ? values : undefined,
      'backend-config': config,
      apply: false,
    };
  });
}

/** `ignore` takes globs, and has no way to escape their characters. */
export const asGlobs = (paths: readonly string[]) =>
  unique(paths.map((path) => path.replace(/[*[\]{}()!+@|\\]/g, '?')));

/** YAML to paste: the key and its items, or only the items if the file has the key. */
export function addition(tree: Tree, key: 'roots' | 'ignore', items: readonly unknown[]): string {
  const flow = {
    collectionStyle: 'flow',
    flowCollectionPadding: false,
    lineWidth: 0,
    singleQuote: true,
  } as const;
  // Each item is written inside a list, so that a path with a comma gets quoted.
  const texts = items.map((item) => loadYaml().stringify([item], flow).trim().slice(1, -1));
  const list = new RegExp(`^\\ufeff?${key}:(?:\\s|#.*\\n)*?(?:^( *)-|(\\[))`, 'm');
  const [found, indent = '  ', bracket] =
    list.exec(tree.read(ROOTS_PATH)?.replace(/\r\n?/g, '\n') ?? '') ?? [];
  if (bracket) return texts.map((text) => `${text},`).join(' ');
  return [...(found ? [] : [`${key}:`]), ...texts.map((text) => `${indent}- ${text}`)].join('\n');
}
