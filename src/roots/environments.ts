/* Signs that a folder is planned as several environments, rather than as it stands. */
import { memoize } from '../model/collections.js';
import { quote, quotedList } from '../model/prose.js';
import { isLoadedByItself } from '../source/var-files.js';
import { isTemplate, type Module } from './kinds.js';
import { filesLike, joined, type Tree } from './tree.js';
import { varFilesAround } from './var-files.js';

const NOT_AN_ENVIRONMENT = /example|sample|template|(?:^|\/)tests\//i;
const SCRIPT = /^(?:(?:GNU)?makefile|justfile|.*\.(?:mk|sh|ps1)|(?:Taskfile|atlantis)\.ya?ml)$/i;
const SELECTS_WORKSPACE =
  /^[^#\n]*(?:\bworkspace (?:select|new)\b|\bTF_WORKSPACE\b|^ +workspace:)/m;

/** By their paths from the root. */
export function unlistedVarFiles(tree: Tree, dir: string): string[] {
  return varFilesAround(tree, dir)
    .map((path) => (dir === '.' ? path : path.slice(dir.length + 1)))
    .filter(
      (file) => !isLoadedByItself(file) && !NOT_AN_ENVIRONMENT.test(file) && !isTemplate(file),
    );
}

/** The workflows that `init` writes name a workspace for every root, and so say nothing of one. */
const selectingScripts = memoize((tree: Tree) => {
  const workflows = filesLike(tree, /\.ya?ml$/, ['.github/workflows']);
  return [...filesLike(tree, SCRIPT), ...workflows].filter(
    ({ text }) => SELECTS_WORKSPACE.test(text) && !text.includes('matrix.root'),
  );
});

/** One that lies in the root, or names its folder. */
function scriptOf(tree: Tree, dir: string): string | undefined {
  const names = (text: string) =>
    text.split(/[\s"'=,:;()[\]]+/).some((word) => joined('.', word) === dir);
  return selectingScripts(tree).find(
    (it) => it.dir === dir || dir === '.' || (it.text.includes(dir) && names(it.text)),
  )?.path;
}

/** Prose that completes "It …". `modules` starts with the root's own code. */
export function unlistedEnvironments(
  tree: Tree,
  modules: readonly [Module, ...Module[]],
): string | undefined {
  const [{ dir, backend }] = modules;
  const files = unlistedVarFiles(tree, dir);
  if (files.length > 0) return `has var files that nobody listed (${quotedList(files, 3)})`;
  const sign =
    (modules.some(({ namesWorkspace }) => namesWorkspace) && 'terraform.workspace') ||
    (backend?.settings.has('workspace_key_prefix') && 'workspace_key_prefix') ||
    (tree.folders.has(joined(dir, 'terraform.tfstate.d')) && 'terraform.tfstate.d') ||
    scriptOf(tree, dir);
  return sign ? `has workspaces that nobody listed (see ${quote(sign)})` : undefined;
}
