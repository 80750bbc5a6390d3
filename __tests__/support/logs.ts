/* Real logs, and what runners make of them. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { FIXTURES } from './plans.js';

export const logText = (name: string) => readFileSync(join(FIXTURES, 'logs', name), 'utf8');

export type Files = Record<string, string | Buffer>;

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
