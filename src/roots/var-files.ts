import { cached, groupBy, memoize } from '../model/collections.js';
import { posix } from 'node:path';
import { sourceFileNames } from '../source/blocks.js';
import { upFrom } from '../source/files.js';
import { VAR_FILE } from '../source/var-files.js';
import { joined, type Tree } from './tree.js';

const byOwner = memoize((tree: Tree) => {
  const hasCode = new Map<string, boolean>();
  const ownerOf = (path: string) =>
    upFrom(posix.dirname(path)).find((dir) =>
      cached(hasCode, dir, () => sourceFileNames(tree.folders.get(dir) ?? []).length > 0),
    );
  const files = [...tree.folders].flatMap(([dir, names]) =>
    names.filter((name) => VAR_FILE.test(name)).map((name) => joined(dir, name)),
  );
  return groupBy(files, ownerOf);
});

/** The var files in a folder of code, and in the folders beneath it that hold none. */
export function varFilesAround(tree: Tree, dir: string): readonly string[] {
  return byOwner(tree).get(dir) ?? [];
}
