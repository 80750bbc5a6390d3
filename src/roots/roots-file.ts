/* The optional file that says what cannot be discovered. */
import { posix } from 'node:path';
import * as z from 'zod';
import { once } from '../model/collections.js';
import { InputError } from '../model/errors.js';
import { describeMisnamed, misnamedAs } from '../model/misnamed.js';
import type { Path } from '../model/path.js';
import { quote } from '../model/prose.js';
import { nameOf, textLike, type Mistake } from '../policy/mistakes.js';
import { suggestion } from '../model/nearest.js';
import { readSettings } from '../policy/settings.js';
import { sourceFileNames } from '../source/blocks.js';
import { defaultName, ROOTS_PATH, TOOLS } from './root.js';
import { exists, followed, joined, type Tree } from './tree.js';

const schema = once(() => {
  const line = textLike(/^[^\p{Cc}]+$/u, 'one line of text');
  const path = textLike(
    /^(?![\\/~!]|[A-Za-z]:)[^\p{Cc}]+$/u,
    'a relative path, with no `/` or `!` at its start',
  );
  const paths = z.array(path, { error: 'a list of paths, such as `[a, b]`' });

  const entry = z.strictObject({
    name: textLike(
      /^[^\p{Cc}=:\s](?:[^\p{Cc}=:]*[^\p{Cc}=:\s])?$/u,
      'text without `=` or `:`',
    ).optional(),
    dir: path,
    workspace: textLike(/^[\w.~@+-]+$/, "a workspace's name, as text").optional(),
    'var-files': paths.optional(),
    'backend-config': z.array(line, { error: 'a list of files or `key=value` pairs' }).optional(),
    environment: line.optional(),
    watch: paths.optional(),
    tool: z.enum(TOOLS).optional(),
    version: textLike(/^[\w.<>=~^ -]+$/, "a version as text, such as `'1.9.8'`").optional(),
    apply: z.boolean().optional(),
  });
  return z.strictObject({ roots: z.array(entry).default([]), ignore: paths.default([]) });
});

export type Listed = z.output<ReturnType<typeof schema>>['roots'][number] & { name: string };

export interface RootsFile {
  roots: Listed[];
  ignore: string[];
}

/** The files that an entry names, by their paths in the repository. */
export function filesOf(root: Pick<Listed, 'dir' | 'var-files' | 'backend-config'>): string[] {
  const backendFiles = root['backend-config']?.filter((item) => !item.includes('=')) ?? [];
  return [...(root['var-files'] ?? []), ...backendFiles].map((file) => joined(root.dir, file));
}

function mistakesIn(roots: readonly Listed[], tree: Tree): Mistake[] {
  const hasCode = (dir: string) => sourceFileNames(tree.folders.get(dir) ?? []).length > 0;
  const names = new Set<string>();
  return roots.flatMap((root, index) => {
    const mistake = (words: () => string, ...key: Path): Mistake => {
      const at = ['roots', index, ...key];
      return { path: at, explain: () => `${nameOf(at)} ${words()}` };
    };
    if (!hasCode(root.dir)) {
      const hint = () =>
        suggestion(root.dir, [...tree.folders.keys()].filter(hasCode)) ??
        ' Give its path from the top of the repository, or remove the entry.';
      return mistake(
        () => `is ${quote(root.dir)}, which holds no Terraform files.${hint()}`,
        'dir',
      );
    }
    if (names.has(root.name)) {
      return mistake(() => `repeats the name ${quote(root.name)}. Give each its own \`name\`.`);
    }
    names.add(root.name);
    return filesOf(root)
      .filter((file) => !exists(tree, followed(tree, file)))
      .map((file) =>
        mistake(
          () =>
            `names ${quote(file)}, which is not in the repository. Paths in \`var-files\` and \`backend-config\` start at \`dir\`.`,
        ),
      );
  });
}

/** `strict` also checks the entries against the files in the tree. */
export function readRootsFile(tree: Tree, strict: boolean): RootsFile {
  const [misnamed] = strict ? misnamedAs(ROOTS_PATH, (dir) => tree.folders.get(dir) ?? []) : [];
  if (misnamed !== undefined) throw new InputError(describeMisnamed(misnamed, ROOTS_PATH));
  if (!exists(tree, ROOTS_PATH)) return { roots: [], ignore: [] };
  const text = tree.read(ROOTS_PATH);
  if (text === undefined) {
    throw new InputError(
      `${quote(ROOTS_PATH)} cannot be read. It must be a file in the repository, of less than 4 MB.`,
    );
  }
  const format = { noun: 'roots file', schema, maxLength: 2_000_000 };
  const { file, refuse } = readSettings(text, ROOTS_PATH, format);
  const roots = file.roots.map((root) => {
    const dir = followed(tree, joined('.', root.dir));
    return { ...root, dir, name: root.name ?? defaultName(dir) };
  });
  const mistakes = strict ? mistakesIn(roots, tree) : [];
  if (mistakes.length > 0) throw refuse(mistakes);
  return { roots, ignore: file.ignore.map((pattern) => posix.normalize(pattern)) };
}
