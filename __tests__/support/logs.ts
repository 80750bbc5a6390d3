/* Real logs, and a workspace to lay them in. */
import { afterEach } from '@jest/globals';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { FIXTURES } from './plans.js';

export const logText = (name: string) => readFileSync(join(FIXTURES, 'logs', name), 'utf8');

const folders: string[] = [];
afterEach(() => {
  for (const folder of folders.splice(0)) rmSync(folder, { recursive: true, force: true });
});

export type Files = Record<string, string | Buffer>;

export function workspaceWith(files: Files): string {
  const workspace = mkdtempSync(join(tmpdir(), 'plangate-logs-'));
  folders.push(workspace);
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(workspace, path)), { recursive: true });
    writeFileSync(join(workspace, path), content);
  }
  return workspace;
}

const eachLine = (text: string, prefix: string) => text.replace(/^(?=.|\n)/gm, prefix);

/** What runners, shells and wrappers make of a log. */
export const DISGUISES: [string, (text: string) => string | Buffer][] = [
  ['as it is', (text) => text],
  ['with CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['in UTF-16', (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le')],
  [
    'under code page 437',
    (text) =>
      text
        .replaceAll('│', 'Γöé')
        .replaceAll('╷', 'Γò╖')
        .replaceAll('╵', 'Γò╡')
        .replaceAll('├', 'Γö£'),
  ],
  ['with timestamps', (text) => `\ufeff${eachLine(text, '2026-01-02T03:04:05.1234567Z ')}`],
  [
    'after init',
    (text) =>
      `Initializing the backend...\n\nTerraform has been successfully initialized!\n${text}`,
  ],
  [
    'from the setup wrapper',
    (text) => `[command]/bin/terraform-bin\n${text}::debug::exitcode: 1\n`,
  ],
];
