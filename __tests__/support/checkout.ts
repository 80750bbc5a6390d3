/* Source trees in temporary folders, removed when the test file ends. */
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll } from '@jest/globals';

const folders: string[] = [];
afterAll(() => folders.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

/** Writes these files, by relative path, into a new folder and gives its path. */
export function sourceTree(files: Record<string, string | Buffer>): string {
  const folder = mkdtempSync(join(tmpdir(), 'plangate-source-'));
  folders.push(folder);
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

/** A lock file. The version of provider number `n`, from 0, is on line `2 + 4n`. */
export function lockFile(versions: Record<string, string>): string {
  return Object.entries(versions)
    .map(([name, version]) => {
      const source = name.includes('/') ? name : `registry.terraform.io/hashicorp/${name}`;
      return `provider "${source}" {\n  version = "${version}"\n  hashes = ["h1:a//b="]\n}\n`;
    })
    .join('');
}
